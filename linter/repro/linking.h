#pragma once

#include "analysis/program.h"
#include "model/recipe.h"

namespace cudalint {

/// Adds the other sources and the libraries that hold what `entry` calls.
void planLinking(Program &program, const Function &entry, Recipe &recipe);

} // namespace cudalint
