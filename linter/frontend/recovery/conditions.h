// Solves the conditions of `#if`. Each function takes the text from the directive's name on.
#pragma once

#include "frontend/parse.h"

namespace clang {
class Preprocessor;
} // namespace clang

namespace cudalint {

/// Adds to `build` what makes the condition come out as `wanted`. It defines only macros that are
/// a project's to define, and false means that this is not enough. What it cannot judge may hold.
bool decide(llvm::StringRef directive, bool wanted, const clang::Preprocessor &preprocessor,
            Build &build);

/// As `__CUDA_ARCH_FEAT_SM90_ALL` is, with or without a value.
bool isFeatureMacro(llvm::StringRef macro);

} // namespace cudalint
