#pragma once

#include "project/run/scope.h"
#include "project/unit/check_unit.h"
#include "report/sources.h"

namespace cudalint {

/// Adds the units' results to the report, in an order that does not depend on the workers.
/// Findings pass through the settings and the suppression comments, and each is kept once. Of a
/// unit outside the scope, only the findings and the coverage that point into it are kept, and of
/// a dependency only what the user's code causes.
void gather(const std::map<std::string, UnitResult> &results, const Scope &scope,
            Configuration &configuration, Sources &sources, Report &report);

} // namespace cudalint
