// All that one command asks of the project, in one call: lint, filter, and then fix or record.
#pragma once

#include "project/run/apply_fixes.h"
#include "project/run/filters.h"

namespace cudalint {

enum class Fixes : uint8_t { None, Safe, All };

struct RunRequest {
  LintRequest lint;
  FilterRequest filters;
  Fixes fixes = Fixes::None; ///< Those to write into the files.
  std::string newBaseline;   ///< A file in which to record the report, as the user named it.
};

struct RunResult {
  Report report; ///< What is left after the filters and the fixes.
  Sources sources;
  FixOutcome fixed;
  /// Why the new baseline was not written. The report may have the details.
  std::string baselineFailure;
};

llvm::Expected<RunResult> run(RunRequest request);

} // namespace cudalint
