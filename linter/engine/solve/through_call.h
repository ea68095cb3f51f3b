// A question about an entry point's inputs, asked in the terms of one of its callers.
#pragma once

#include "engine/solve/scenario.h"

namespace cudalint {

/// Values for the callee's variables that the call can give it. `search` answers the question as
/// it stands in the caller's trace.
std::optional<Scenario::Values>
searchThrough(Terms &terms, const OutsideCall &call, const Question &question,
              llvm::function_ref<std::optional<Scenario::Values>(const Question &)> search);

} // namespace cudalint
