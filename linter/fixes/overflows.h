// An overflow is cured by 64-bit arithmetic where that can be written, and else by a check.
#pragma once

#include "fixes/failure_groups.h"

namespace cudalint {

/// For the host's sizes.
void offerSizeFixes(const Analysis &analysis, FailureGroups<Failure<Overflow>> &overflows);
/// For kernels' indexes. An item holds those of one run.
void offerIndexFixes(const Analysis &analysis,
                     FailureGroups<std::vector<Failure<Overflow>>> &overflows);

} // namespace cudalint
