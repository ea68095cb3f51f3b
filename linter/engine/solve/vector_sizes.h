#pragma once

#include "analysis/terms/terms.h"
#include "analysis/trace/trace.h"

namespace cudalint {

/// For each tensor of which a launch takes only `numel()` and `size(0)`, and never their quotient,
/// the condition that the two are equal. Such code is written for a vector.
llvm::SmallVector<Term, 2> vectorSizesOf(Terms &terms, const Trace &trace, const Launch &launch);

} // namespace cudalint
