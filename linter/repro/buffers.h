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
  /// `lacksBound` says that the finding is about the spare threads of a grid that is rounded up.
  CallersBuffers(Situation &situation, bool lacksBound);

  Buffer operator[](const Object *object) const { return buffers.lookup(object); }
  /// False if the finding takes a buffer to end with the grid's size, and none can be made so.
  bool showsFault = true;

private:
  void addLaunch(const Launch &launch);
  void addHostUses();
  void endAtGridsSize();

  Situation &situation;
  Patterns patterns;
  llvm::DenseMap<const Object *, Buffer> buffers;
  unsigned questionsLeft = 400;
};

} // namespace cudalint
