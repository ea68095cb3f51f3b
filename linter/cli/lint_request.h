#pragma once

#include "cli/commands.h"
#include "project/run/lint.h"

namespace cudalint {

/// Checks the arguments that steer the linter itself, and resolves their paths and rules.
llvm::Expected<LintRequest> requestOf(const LintArguments &arguments);

} // namespace cudalint
