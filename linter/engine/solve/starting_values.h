// Which values of the host's variables are ordinary, and where each sample starts among them.
#pragma once

#include "engine/solve/scenario.h"

namespace cudalint {

/// Whether a variable may be a size, as opposed to a flag, a real number or a loop's iteration.
inline bool isSize(Term variable) {
  return variable->range.high > 64 && !variable->isRealVariable() &&
         variable->role != Role::HostCounter;
}

inline bool isFlag(Term variable) {
  return variable->role == Role::Input && Range{0, 1}.contains(variable->range);
}

/// Whether it is part of a launch's shape that a caller has chosen.
inline bool isExtentOfDim3(Term variable) {
  return variable->isVariable() &&
         llvm::is_contained({".x", ".y", ".z"}, variable->name.take_back(2));
}

/// Whether the program is given as few arguments as it accepts.
inline bool usesDefaults(Sample sample) {
  return sample == Sample::Source || sample == Sample::SourceAtEnd;
}

/// No ordinary input is negative, and a negative result of unknown code means a failure.
Range domainOf(Term variable);

bool isSizeOfUnknownType(Term variable);
inline bool countsMultiprocessors(Term variable) { return variable->name == "multiProcessorCount"; }
/// Whether it is named as a `sizeof` that has been passed along.
bool isSizeOfElement(Term variable);

/// Whether it is named as the padded length of a row, which an allocator has rounded up.
bool isPitch(Term variable);
/// The most that a size is in practice, as far as its name tells: no model has 65,536 layers.
Int mostThatIsOrdinary(Term size);
/// Whether an array is named as one of a few kinds for each item is.
bool isCategory(llvm::StringRef array);

/// Deals out a sample's values, so that the sizes among them differ as the sample wants.
class StartingValues {
public:
  /// The more sizes there are among `subjects`, the smaller all sizes are.
  StartingValues(Sample sample, llvm::ArrayRef<Term> subjects);

  Int next(Term variable);

private:
  Sample sample;
  size_t sizeCount;
  size_t sizesDealt = 0;
};

} // namespace cudalint
