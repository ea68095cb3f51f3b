#pragma once

#include "model/recipe.h"
#include "policy/evidence.h"

namespace cudalint {

/// A repro calls the trace's entry point with the witness's values and leaves the rest to the
/// user's code, so a cure shows in it. The project adds the folder and the compiler's flags.
Recipe planRepro(const Analysis &analysis, llvm::StringRef rule, const Evidence &evidence);

} // namespace cudalint
