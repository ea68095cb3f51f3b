// A bulk copy reads shared memory through the async proxy. By the programming guide, each thread
// fences its own writes for that proxy, and a barrier then puts them all before the copy.
#pragma once

#include "engine/obligations.h"

namespace cudalint {

/// Writes that a bulk copy out of shared memory may not see. `Race::wait` is a fence that is late.
std::vector<Race> writesUnfencedForCopies(llvm::ArrayRef<Step> steps);

} // namespace cudalint
