#include "project/run/gather.h"

#include "project/run/coverage_filter.h"
#include "report/harm.h"

namespace cudalint {
namespace {

/// False for a finding in a dependency that no arguments from the user's code cause.
bool isUsers(Finding &finding, llvm::function_ref<bool(llvm::StringRef)> isInDependency) {
  if (!isInDependency(finding.location.path))
    return true;
  std::erase_if(finding.fixes, [&](const Fix &fix) {
    return llvm::any_of(fix.edits,
                        [&](const Edit &edit) { return isInDependency(edit.location.path); });
  });
  return harmOf(finding) == Harm::Fault && llvm::any_of(finding.notes, [&](const Note &note) {
           return !note.location.path.empty() && !isInDependency(note.location.path);
         });
}

void noteDependencyFiles(const Finding &finding,
                         llvm::function_ref<bool(llvm::StringRef)> isInDependency, Report &report) {
  if (!isInDependency(finding.location.path))
    return;
  report.dependencyFiles.insert(finding.location.path);
  for (const Note &note : finding.notes)
    if (isInDependency(note.location.path))
      report.dependencyFiles.insert(note.location.path);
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
  void leaveToDependency(const Finding &finding) { ofDependencies.insert(keyOf(finding)); }

  void moveInto(Report &report) {
    report.suppressed = suppressed.size();
    report.leftOut["in dependencies"] =
        llvm::count_if(ofDependencies, [&](const Key &key) { return !claims.contains(key); });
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
  std::set<Key> ofDependencies;
};

} // namespace

void gather(const std::map<std::string, UnitResult> &results, const Scope &scope,
            Configuration &configuration, Sources &sources, Report &report) {
  DistinctFindings distinct;
  CoverageFilter filter(scope, configuration);
  std::vector<UnitCoverage> coverage;
  std::set<std::string> included;
  for (const auto &[path, result] : results) {
    report.parsed.push_back(result.outcome);
    report.dump += result.dump;
    coverage.push_back(filter.apply(path, result.coverage));
    for (const std::string &header : result.includedFiles)
      if (scope.contains(header) && !results.contains(header))
        included.insert(header);
    if (scope.isIncluder(path))
      report.includers.insert(path);
    const auto isInDependency = std::bind_front(&Scope::isInDependency, &scope, path);
    for (Finding finding : result.findings) {
      if (!scope.concerns(path, finding) || !applyLevel(finding, configuration))
        continue;
      if (sources.suppress(finding)) {
        distinct.suppress(finding);
      } else if (isUsers(finding, isInDependency)) {
        noteDependencyFiles(finding, isInDependency, report);
        if (!finding.unusedEntry.empty() && scope.isUsed(finding.unusedEntry))
          finding.unusedEntry.clear();
        distinct.add(path, std::move(finding));
      } else {
        distinct.leaveToDependency(finding);
      }
    }
  }
  report.checkedThroughIncluder = included.size();
  report.coverage = mergeCoverage(coverage);
  distinct.moveInto(report);
}

} // namespace cudalint
