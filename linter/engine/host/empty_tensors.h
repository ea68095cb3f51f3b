// Whether an operator launches a grid of no blocks when it is handed an empty tensor.
#pragma once

#include "analysis/analysis.h"

namespace cudalint {

/// The count of a caller's rows or elements that leaves `blocks` at 0 when it is 0. Null if there
/// is none, or if the code on the way tests for an empty tensor.
Term untestedEmptyCount(Terms &terms, const Trace &trace, const Launch &launch, Term blocks);

/// A launch of another operator in the same file, which is skipped when a count of the same name is
/// 0. Empty if there is none.
Place siblingThatSkipsEmpty(const Analysis &analysis, const Trace &trace, const Launch &launch,
                            Term count);

} // namespace cudalint
