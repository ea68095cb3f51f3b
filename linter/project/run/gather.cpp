#include "project/run/gather.h"

namespace cudalint {
namespace {

bool pointsInto(const Finding &finding, const std::set<std::string> &files) {
  return files.contains(finding.location.path) ||
         llvm::any_of(finding.notes,
                      [&](const Note &note) { return files.contains(note.location.path); });
}

/// False if the settings of the finding's file leave it out.
bool applyLevel(Finding &finding, Configuration &configuration) {
  const Settings settings = configuration.settingsFor(finding.location.path);
  const Rule *rule = findRule(finding.rule);
  const Level level = rule ? settings.levelOf(*rule) : Level::On;
  if (level == Level::Warning || level == Level::Error)
    finding.severity = level == Level::Error ? Severity::Error : Severity::Warning;
  return level != Level::Off && !settings.isExcluded;
}

/// Several units may report one place, each with its own witness. The gravest one speaks.
class DistinctFindings {
public:
  void add(const std::string &unit, Finding finding) {
    Claim &claim = claims[keyOf(finding)];
    const auto isMilder = [&](const Finding &other) { return other.severity < finding.severity; };
    if (claim.unit != unit && llvm::all_of(claim.findings, isMilder))
      claim = {unit, {}};
    const auto saysTheSame = [&](const Finding &other) { return other.message == finding.message; };
    if (claim.unit == unit && llvm::none_of(claim.findings, saysTheSame))
      claim.findings.push_back(std::move(finding));
  }

  void suppress(const Finding &finding) { suppressed.insert(keyOf(finding)); }

  void moveInto(Report &report) {
    report.suppressed = suppressed.size();
    for (auto &[key, claim] : claims)
      std::ranges::move(claim.findings, std::back_inserter(report.findings));
  }

private:
  using Key = std::tuple<std::string, unsigned, unsigned, std::string>;
  struct Claim {
    std::string unit;
    std::vector<Finding> findings;
  };

  static Key keyOf(const Finding &finding) {
    return {finding.location.path, finding.location.line, finding.location.column, finding.rule};
  }

  std::map<Key, Claim> claims;
  std::set<Key> suppressed;
};

/// The part of a unit's coverage that concerns the user.
class CoverageFilter {
public:
  CoverageFilter(const std::set<std::string> &wanted, Configuration &configuration)
      : wanted(wanted), configuration(configuration) {}

  UnitCoverage apply(const std::string &unit, UnitCoverage coverage) {
    const auto isWanted = [&](const Location &at) {
      return wanted.contains(unit) || wanted.contains(at.path);
    };
    std::erase_if(coverage.launches, [&](const LaunchCoverage &record) {
      return !(isWanted(record.kernel) || isWanted(record.launch)) ||
             isExcluded(record.kernel.path.empty() ? record.launch : record.kernel);
    });
    std::erase_if(coverage.hostGaps, [&](const Gap &gap) {
      return !isWanted(gap.location) || isExcluded(gap.location);
    });
    // Silences have no place, so they stay or go with the whole unit.
    if (!wanted.contains(unit) && coverage.launches.empty())
      coverage.silences.clear();
    for (LaunchCoverage &record : coverage.launches)
      placeLibraryGaps(record.gaps, record.launch.path.empty() ? record.kernel : record.launch);
    placeLibraryGaps(coverage.hostGaps, {unit, 1, 1, 1, 1});
    return coverage;
  }

private:
  /// Code in a system header has no place.
  static void placeLibraryGaps(std::vector<Gap> &gaps, const Location &nearest) {
    for (Gap &gap : gaps)
      if (gap.location.path.empty())
        gap.location = nearest;
  }

  bool isExcluded(const Location &at) {
    const auto [entry, isNew] = exclusions.try_emplace(at.path);
    if (isNew && !at.path.empty())
      entry->second = configuration.settingsFor(at.path).isExcluded;
    return entry->second;
  }

  const std::set<std::string> &wanted;
  Configuration &configuration;
  std::map<std::string, bool> exclusions;
};

} // namespace

void gather(const std::map<std::string, UnitResult> &results, const std::set<std::string> &wanted,
            Configuration &configuration, Sources &sources, Report &report) {
  DistinctFindings distinct;
  CoverageFilter filter(wanted, configuration);
  std::vector<UnitCoverage> coverage;
  std::set<std::string> included;
  for (const auto &[path, result] : results) {
    report.parsed.push_back(result.outcome);
    report.dump += result.dump;
    coverage.push_back(filter.apply(path, result.coverage));
    for (const std::string &header : result.includedFiles)
      if (wanted.contains(header) && !results.contains(header))
        included.insert(header);
    for (Finding finding : result.findings) {
      if ((!wanted.contains(path) && !pointsInto(finding, wanted)) ||
          !applyLevel(finding, configuration))
        continue;
      if (sources.suppress(finding))
        distinct.suppress(finding);
      else
        distinct.add(path, std::move(finding));
    }
  }
  report.checkedThroughIncluder = included.size();
  report.coverage = mergeCoverage(coverage);
  distinct.moveInto(report);
}

} // namespace cudalint
