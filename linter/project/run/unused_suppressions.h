#pragma once

#include "project/unit/check_unit.h"
#include "report/sources.h"

namespace cudalint {

/// Not a rule of the list, since no analysis stands behind it, but its findings need an id.
extern const Rule unusedSuppression;

/// Adds a finding for each rule that a comment names in vain. Call it after `gather`.
void reportUnusedSuppressions(const std::map<std::string, UnitResult> &results,
                              Configuration &configuration, Sources &sources, Report &report);

} // namespace cudalint
