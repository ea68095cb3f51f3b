// How large each of the caller's buffers must be, and where it lies.
#pragma once

#include "repro/threads.h"

namespace cudalint {

struct Buffer {
  /// `Pinned` serves the host and the device, for memory that may be either's.
  enum class Home : uint8_t { Pinned, Device, Host };

  Home home = Home::Pinned;
  Int reach = 0;                 ///< The bytes that the code is seen to touch.
  bool isOpen = false;           ///< It may touch more.
  bool isTight = false;          ///< The fault lies past its end, so it must get no larger.
  const Type *element = nullptr; ///< What a kernel takes it for.
  Pattern pattern;

  /// With room to spare, so that no fault but the finding's comes of its size.
  Int bytes() const;
};

class CallersBuffers {
public:
  explicit CallersBuffers(Situation &situation);

  Buffer operator[](const Object *object) const { return buffers.lookup(object); }
  /// Those that must hold something other than zeros.
  auto filled() const { return llvm::make_first_range(patterns); }
  /// Why no buffers were found with which this fault, and no other, would show.
  std::string obstacle;

private:
  void addLaunch(const Launch &launch);
  void addIndexes(const KernelRun &run, Threads &threads);
  void addHostUses();
  bool endAtGridsSize();
  bool holdsWrappingIndex() const;

  Situation &situation;
  Patterns patterns;
  llvm::DenseMap<const Object *, Buffer> buffers;
  unsigned questionsLeft = 400;
};

} // namespace cudalint
