// A thread's array can live in registers only if the compiler knows each index into it.
#pragma once

#include "analysis/analysis.h"

namespace cudalint {

/// The local variables that some run picks an element of, by a value known only at run time. With
/// `areLoopsUnrolled`, every loop with a constant bound counts as unrolled.
llvm::DenseSet<const Variable *> arraysIndexedAtRunTime(const Analysis &analysis,
                                                        bool areLoopsUnrolled);

} // namespace cudalint
