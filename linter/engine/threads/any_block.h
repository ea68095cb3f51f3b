// A kernel that nothing launches has no known block. A race is its own fault if it shows with every
// block that the kernel fits: one that stays inside its shared arrays, and fills what it reads.
#pragma once

#include "engine/engine.h"

namespace cudalint {

/// `sample` gives values to all else. Adds the work that it takes to `spent`.
Decisions<Race> racesOfAnyBlock(Terms &terms, const FixedLaunch &sample, bool isShared,
                                int64_t &spent);

} // namespace cudalint
