// The command line's side of `--log`.
#pragma once

#include "project/run/run.h"

namespace cudalint {

/// It is an error if the log has neither a known error nor a kernel's place.
llvm::Expected<Causes> causesInLog(const std::string &path);

/// Says what to make of the log beyond the findings: what is unchecked, and what to run next.
void printLogAdvice(const Causes &causes, RunResult &result, llvm::StringRef currentFolder,
                    llvm::raw_ostream &out);

} // namespace cudalint
