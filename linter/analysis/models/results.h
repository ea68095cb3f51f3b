// What a call's declaration alone tells of its result, where its body does not.
#pragma once

#include "analysis/machine/machine.h"

namespace cudalint {

/// `call` names a function, which may be a virtual one.
void describeResult(Machine &machine, const Node &call, llvm::ArrayRef<Term> arguments,
                    Term result);

} // namespace cudalint
