#pragma once

#include "cli/commands.h"
#include "report/report.h"
#include "report/sources.h"

namespace cudalint {

/// What a person should do after this run, as one sentence. Empty if nothing is left to do.
std::string nextStep(const Report &report, Sources &sources, const LintArguments &arguments,
                     llvm::StringRef currentFolder);

} // namespace cudalint
