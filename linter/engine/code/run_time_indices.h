// A thread's array can live in registers only if the compiler knows each index into it.
#pragma once

#include "analysis/analysis.h"

namespace cudalint {

/// The local variables that some run picks an element of, by a value known only at run time, with
/// loops unrolled as they are in `function`.
llvm::DenseSet<const Variable *> arraysIndexedAtRunTime(const Analysis &analysis,
                                                        const Function &function);

/// Whether loops go through the array, and all stay within its first `bytes`.
bool isUsedOnlyUpTo(const Analysis &analysis, const Variable &array, Int bytes);

} // namespace cudalint
