#pragma once

#include "model/recipe.h"
#include "repro/situation.h"

namespace cudalint {

/// Fills in the command line for the source's own `main`, and gives the variables that it sets.
llvm::DenseSet<Term> planCommandLine(Situation &situation, Recipe &recipe);

} // namespace cudalint
