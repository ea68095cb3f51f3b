#pragma once

#include "fixes/failure_groups.h"

namespace cudalint {

/// Gives each finding that only inputs cause the fix that checks all of its limits.
void offerLimitChecks(const Analysis &analysis, FailureGroups<Failure<Refusal>> &refusals);

} // namespace cudalint
