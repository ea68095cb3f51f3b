// Where data picks the element that a thread changes, no replay can tell who meets whom. But the
// order of one thread's steps shows a read that counts on such changes and does not wait for them.
#pragma once

#include "analysis/terms/terms.h"
#include "engine/obligations.h"
#include "engine/solve/fixed_launch.h"

namespace cudalint {

/// Plain reads of global memory that other threads may still be changing by atomics.
std::vector<Race> readsAmidAtomics(Terms &terms, const KernelRun &run);

/// Plain updates of global memory at a loaded index, where the kernel shows that two threads may
/// load the same.
std::vector<Race> updatesOfSharedBins(FixedLaunch &fixed);

/// Reads of a list in shared memory that threads fill at the places that a vote or a ticket gives.
std::vector<Race> readsAmidAppends(Terms &terms, const KernelRun &run);

} // namespace cudalint
