#pragma once

#include "model/recipe.h"
#include "repro/situation.h"

namespace cudalint {

/// Fills in the call of an entry point other than `main`, or the obstacle to one. Gives the
/// variables that it sets.
llvm::DenseSet<Term> planCall(Situation &situation, Recipe &recipe);

} // namespace cudalint
