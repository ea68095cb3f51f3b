#pragma once

#include "model/recipe.h"
#include "repro/situation.h"

namespace cudalint {

/// Whether a rule reports a cost, which no run shows as a fault.
bool isOnlyCost(llvm::StringRef rule);

Symptom symptomOf(llvm::StringRef rule, Situation &situation);

} // namespace cudalint
