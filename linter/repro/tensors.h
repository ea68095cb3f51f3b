// PyTorch's tensors among an entry point's arguments.
#pragma once

#include "repro/buffers.h"

namespace cudalint {

bool isTensor(const Type *type);

/// A tensor that can be made.
struct TensorPlan {
  bool isDefined = true;
  bool isOnDevice = true;
  std::vector<Int> sizes;
  std::vector<Int> strides; ///< Empty if it is contiguous and fills its storage.
  Int elements = 1;         ///< In its storage.
  Int first = 0;            ///< Where it starts there.
  Int bytes = 0;
  bool isAwkward = false; ///< It has the layout that the kernel does not expect.
  bool isGuessed = false; ///< The code may reach further than it does.
  llvm::StringRef typeInCpp, typeInPython;
  Pattern pattern;
};

/// What the code read from one `TensorImpl` of the stand-in. To the analysis these values are
/// unrelated, and any number will do for each.
class TensorInputs {
public:
  TensorInputs(Situation &situation, const Object *impl);

  /// Each adds what makes them one real tensor, and the variables that may change to that end. The
  /// second needs values that meet the first, which bounds the number of dimensions.
  void addFirstTies(llvm::SmallVectorImpl<Term> &ties, llvm::SmallVectorImpl<Term> &loose);
  void addTies(llvm::SmallVectorImpl<Term> &ties, llvm::SmallVectorImpl<Term> &loose);
  /// Nothing if its type of element is not one that a repro can name.
  std::optional<TensorPlan> plan(const CallersBuffers &buffers);

  std::vector<Term> variables() const;
  /// The objects that stand for its elements.
  std::vector<const Object *> storage() const;

private:
  Term at(size_t offset) const;
  Term sizeAt(size_t list, Int index) const { return at(list + (8 * static_cast<size_t>(index))); }
  Term extent(Int dimension, size_t list) const;
  Int leastRank() const;
  bool insists(Term variable) { return variable && situation.isConstrained(variable); }

  Situation &situation;
  const Object *impl;
  Int rank = 1;
};

} // namespace cudalint
