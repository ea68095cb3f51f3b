// An entry point is handed an object that a constructor or the like has set up. What that works out
// from its arguments, and nothing in the file changes, is still so when the entry point runs.
#pragma once

#include "analysis/eval/evaluator.h"

namespace cudalint {

/// What ends an object that the constructor has made. Null unless that is seen to use CUDA.
const Function *destructorAfter(Program &program, const Function &constructor);

using ArgumentMaker = llvm::function_ref<Term(const Variable *, Role)>;

/// Gives the record at `self` those members, if one function in this file sets it up.
void adoptMembers(Evaluator &evaluator, const Function &entry, const Variable &parameter, Term self,
                  ArgumentMaker argumentFor);

/// Whether it is an array of a few buffers or streams, which code takes in turn.
bool isFewSlots(const Type &type);

} // namespace cudalint
