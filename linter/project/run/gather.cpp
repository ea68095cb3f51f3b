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

/// A header's kernels and launches count once. The analysis gives only totals for the rest, so a
/// unit adds its accesses if it has a kernel that no earlier unit had.
class CoverageSum {
public:
  void add(const Coverage &part, const Sites &sites) {
    if (addNew(sites.launches, launches))
      launchesWithoutKernel += part.launches - part.launchesWithKernel;
    if (addNew(sites.kernels, kernels) || sites.kernels.empty()) {
      sum.accessesChecked += part.accessesChecked;
      for (const auto &[reason, count] : part.accessesUnchecked)
        sum.accessesUnchecked[reason] += count;
    }
    for (const auto &[reason, count] : part.gaps)
      sum.gaps[reason] += count;
  }

  Coverage total() {
    sum.kernels = kernels.size();
    sum.launches = launches.size();
    sum.launchesWithKernel = sum.launches - std::min(sum.launches, launchesWithoutKernel);
    return sum;
  }

private:
  static bool addNew(llvm::ArrayRef<uint64_t> sites, std::set<uint64_t> &known) {
    const size_t before = known.size();
    known.insert(sites.begin(), sites.end());
    return known.size() > before;
  }

  std::set<uint64_t> kernels;
  std::set<uint64_t> launches;
  unsigned launchesWithoutKernel = 0;
  Coverage sum;
};

} // namespace

void gather(const std::map<std::string, UnitResult> &results, const std::set<std::string> &wanted,
            Configuration &configuration, Sources &sources, Report &report) {
  DistinctFindings distinct;
  CoverageSum coverage;
  std::set<std::string> included;
  for (const auto &[path, result] : results) {
    report.parsed.push_back(result.outcome);
    report.dump += result.dump;
    coverage.add(result.coverage, result.sites);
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
  report.coverage = coverage.total();
  distinct.moveInto(report);
}

} // namespace cudalint
