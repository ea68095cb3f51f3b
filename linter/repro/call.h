#pragma once

#include "model/recipe.h"
#include "repro/situation.h"

namespace cudalint {

/// Fills in the call of an entry point other than `main`, or the obstacle to one. Gives the
/// variables that it sets. `lacksBound` is as `CallersBuffers` takes it.
llvm::DenseSet<Term> planCall(Situation &situation, bool lacksBound, Recipe &recipe);

} // namespace cudalint
