// For obligations that come down to one condition on one step, which no thread may meet.
#pragma once

#include "engine/engine.h"

namespace cudalint {

/// `goal` is the fault, in a sample's terms. `describe` makes a failure of a thread that meets it.
Decision<OneStep> noThread(Engine &engine, const Run &run, const Step &step,
                           llvm::function_ref<Term(FixedLaunch &)> goal,
                           llvm::function_ref<Fails(FixedLaunch &, const Answer &)> describe);

} // namespace cudalint
