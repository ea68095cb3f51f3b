#include "project/run/coverage_filter.h"

namespace cudalint {
namespace {

/// Code in a system header has no place.
void placeLibraryGaps(std::vector<Gap> &gaps, const Location &nearest) {
  for (Gap &gap : gaps)
    if (gap.location.path.empty())
      gap.location = nearest;
}

} // namespace

UnitCoverage CoverageFilter::apply(const std::string &unit, UnitCoverage coverage) {
  const auto isInDependency = [&](const Location &at) {
    return scope.isInDependency(unit, at.path);
  };
  const auto isWanted = [&](const Location &at) {
    return scope.contains(at.path) || (scope.contains(unit) && !isInDependency(at));
  };
  std::erase_if(coverage.launches, [&](const LaunchCoverage &record) {
    const Location &kernel = record.kernel.path.empty() ? record.launch : record.kernel;
    const Location &launch = record.launch.path.empty() ? record.kernel : record.launch;
    return !(isWanted(kernel) || isWanted(launch)) || isExcluded(kernel);
  });
  std::erase_if(coverage.hostGaps, [&](const Gap &gap) {
    return !isWanted(gap.location) || isExcluded(gap.location);
  });
  std::erase_if(coverage.limits, [&](const Limit &limit) {
    return !isWanted(limit.location) || isExcluded(limit.location);
  });
  // Silences have no place, so they stay or go with the whole unit.
  if (!scope.contains(unit) && coverage.launches.empty())
    coverage.silences.clear();
  for (LaunchCoverage &record : coverage.launches)
    placeLibraryGaps(record.gaps, record.launch.path.empty() ? record.kernel : record.launch);
  placeLibraryGaps(coverage.hostGaps, {unit, 1, 1, 1, 1});
  return coverage;
}

bool CoverageFilter::isExcluded(const Location &at) {
  const auto [entry, isNew] = exclusions.try_emplace(at.path);
  if (isNew && !at.path.empty())
    entry->second = configuration.settingsFor(at.path).isExcluded;
  return entry->second;
}

} // namespace cudalint
