// Which values of the host's variables are ordinary, and where each trial starts among them.
#pragma once

#include "analysis/query/scenario.h"

namespace cudalint {

/// Whether a variable may be a size, as opposed to a flag, a real number or a loop's turn.
inline bool isSize(Term variable) {
  return variable->range.high > 64 && !variable->isRealVariable() &&
         variable->role != Role::HostCounter;
}

/// Whether the program is given as few arguments as it accepts.
inline bool usesDefaults(Trial trial) {
  return trial == Trial::Source || trial == Trial::SourceAtEnd;
}

/// No ordinary input is negative, and a negative result of unknown code means a failure.
Range domainOf(Term variable);

/// Deals out a trial's values, so that the sizes among them differ as the trial wants.
class StartingValues {
public:
  /// The more sizes there are among `subjects`, the smaller all sizes are.
  StartingValues(Trial trial, llvm::ArrayRef<Term> subjects);

  Int next(Term variable);

private:
  Trial trial;
  size_t sizeCount;
  size_t sizesDealt = 0;
};

} // namespace cudalint
