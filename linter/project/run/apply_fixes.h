#pragma once

#include "report/fix_plan.h"

#include <chrono>

namespace cudalint {

struct FixOutcome {
  size_t findings = 0;
  size_t files = 0;
  std::vector<FileFailure> failures;
};

/// A file that changed after `lintBegan` is left alone, since the fixes are for its older text.
FixOutcome applyFixes(const FixPlan &plan, Sources &sources,
                      std::chrono::system_clock::time_point lintBegan);

} // namespace cudalint
