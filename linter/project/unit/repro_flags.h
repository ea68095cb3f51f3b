// Tells a recipe how its source was read, so that nvcc reads it the same way.
#pragma once

#include "model/finding.h"
#include "project/unit/parse_steps.h"

namespace cudalint {

/// For the findings of one unit. `macros` are those that every build of it assumed.
void addReproFlags(const Project &project, FileId file, const ParsedFile &parsed,
                   llvm::ArrayRef<std::string> macros, std::vector<Finding> &findings);

/// For a finding that only another build has.
void addReproFlags(const Build &build, Recipe &recipe);

} // namespace cudalint
