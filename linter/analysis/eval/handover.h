#pragma once

#include "analysis/machine/machine.h"

namespace cudalint {

/// Records what a call with `arguments` gives for each input of `callee`, the trace that has the
/// called function as its entry point.
void noteHandover(Machine &machine, const Trace &callee, llvm::ArrayRef<Term> arguments,
                  Place call);

} // namespace cudalint
