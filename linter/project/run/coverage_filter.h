#pragma once

#include "project/run/scope.h"

namespace cudalint {

/// Keeps the part of a unit's coverage that concerns the user.
class CoverageFilter {
public:
  CoverageFilter(const Scope &scope, Configuration &configuration)
      : scope(scope), configuration(configuration) {}

  UnitCoverage apply(const std::string &unit, UnitCoverage coverage);

private:
  bool isExcluded(const Location &at);

  const Scope &scope;
  Configuration &configuration;
  std::map<std::string, bool> exclusions;
};

} // namespace cudalint
