// A method is an entry point, but its object was made by a constructor. What that works out from
// its arguments, and nothing in the file changes, is still so when the method runs.
#pragma once

#include "analysis/eval/evaluator.h"

namespace cudalint {

/// What ends an object that the constructor has made. Null unless that is seen to use CUDA.
const Function *destructorAfter(Program &program, const Function &constructor);

/// Gives the object at `self` those members, if its class has one constructor in this file.
void adoptConstructedMembers(Evaluator &evaluator, const Function &method, Term self,
                             llvm::function_ref<Term(const Variable *)> argumentFor);

} // namespace cudalint
