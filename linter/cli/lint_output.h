#pragma once

#include "cli/commands.h"
#include "project/run/run.h"

namespace cudalint {

/// Prints the findings or their fixes on stdout, writes the `--output` file, and says on stderr
/// what was and was not checked.
llvm::Error printResult(RunResult &result, const LintArguments &arguments,
                        const std::string &currentFolder);

} // namespace cudalint
