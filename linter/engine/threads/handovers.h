// Faults in how blocks hand memory to each other, which show in the order of one thread's steps.
#pragma once

#include "engine/obligations.h"

namespace cudalint {

/// Those of locks, flags and the shared memory of a cluster.
std::vector<Race> faultyHandovers(Terms &terms, llvm::ArrayRef<Step> steps);

} // namespace cudalint
