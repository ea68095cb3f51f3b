#pragma once

#include "project/unit/check_unit.h"
#include "report/sources.h"

#include <set>

namespace cudalint {

/// Adds the units' results to the report, in an order that does not depend on the workers.
/// Findings pass through the settings and the suppression comments, and each is kept once. Of a
/// unit that is not in `wanted`, only the findings and the coverage that point into a wanted file
/// are kept.
void gather(const std::map<std::string, UnitResult> &results, const std::set<std::string> &wanted,
            Configuration &configuration, Sources &sources, Report &report);

} // namespace cudalint
