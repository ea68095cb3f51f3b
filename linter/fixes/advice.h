// Advice in the words of the code that it is about.
#pragma once

#include "analysis/analysis.h"

namespace cudalint {

/// How to keep the threads beyond the data from taking this step.
std::string guardAdvice(Terms &terms, const Launch &launch, const Step &step);

/// As in "add 'CHECK(cudaDeviceSynchronize())'", for a call that `site` lacks.
std::string checkAdvice(const Analysis &analysis, const Event &site, llvm::StringRef call);
/// As in "pass the status to 'CHECK'". Empty if the project has no check for this kind of status.
std::string statusAdvice(const Analysis &analysis, const Event &site, const Status &status);
/// What to write after a launch, as in "add 'CHECK(cudaGetLastError())'".
std::string launchCheckAdvice(const Analysis &analysis, const Launch &launch);

/// The name for a 64-bit index that the code of `event` would use.
llvm::StringRef wideTypeAt(const Module &module, const Event &event);

} // namespace cudalint
