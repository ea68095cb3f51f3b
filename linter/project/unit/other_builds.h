// One parse reads one side of each `#if`. Kernels on the other side are checked in further parses,
// with the macros or the GPU that their conditions ask for.
#pragma once

#include "project/unit/parse_steps.h"
#include "rules/check.h"

namespace cudalint {

/// Adds what those parses find to `checked`, and what they read and assumed to `parsed`.
void checkOtherBuilds(const Project &project, FileId file, ParsedFile &parsed, CheckResult &checked,
                      llvm::function_ref<CheckResult(const Module &, const Inputs &)> check);

} // namespace cudalint
