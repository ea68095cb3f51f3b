#pragma once

#include "cli/commands.h"
#include "project/run/run.h"

namespace cudalint {

/// Checks the arguments that steer the linter itself, and resolves their paths and rules.
llvm::Expected<LintRequest> requestOf(const LintArguments &arguments);

/// The same, with the filters, the fixes and the baseline to write.
llvm::Expected<RunRequest> runRequestOf(const LintArguments &arguments);

} // namespace cudalint
