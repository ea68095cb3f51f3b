#include "project/run/unused_suppressions.h"

namespace cudalint {
namespace {

/// The requested files in which a missing finding means something: they compiled wherever they
/// were.
std::set<std::string> understoodFiles(const std::map<std::string, UnitResult> &results,
                                      const Report &report) {
  std::map<std::string, unsigned> errors;
  for (const auto &[path, result] : results) {
    errors[path] += result.outcome.errorCount;
    for (const std::string &header : result.includedFiles)
      errors[header] += result.outcome.errorCount;
  }
  std::set<std::string> files;
  for (const auto &[path, count] : errors)
    if (count == 0 && report.requested.contains(path))
      files.insert(path);
  return files;
}

/// A comment for every rule, or for a rule that is not ours, may be meant for clang-tidy.
bool isUnused(const std::string &pattern, const Suppression &comment, const Settings &settings) {
  bool namesRule = false;
  for (const Rule *rule : allRules()) {
    if (!matchesRule(pattern, rule->id))
      continue;
    if (settings.levelOf(*rule) == Level::Off || comment.silenced.contains(rule->id.str()))
      return false;
    namesRule = true;
  }
  return namesRule && pattern != "*";
}

} // namespace

const Rule unusedSuppression{
    .id = "unused-suppression",
    .summary = "A comment suppresses a rule that reports nothing there.",
    .why = "It would hide the next real finding. `--unused-suppressions` reports such comments.",
    .fix = "Take the rule out of the comment, or delete the comment."};

void reportUnusedSuppressions(const std::map<std::string, UnitResult> &results,
                              Configuration &configuration, Sources &sources, Report &report) {
  for (const std::string &path : understoodFiles(results, report)) {
    const Settings settings = configuration.settingsFor(path);
    for (const Suppression &comment : sources.suppressions(path)) {
      Location at{path, comment.markLine, comment.markColumn, comment.markLine};
      at.endColumn = at.column + sources.line(at).substr(at.column - 1).find(')') + 1;
      for (const std::string &pattern : comment.rules)
        if (isUnused(pattern, comment, settings))
          report.findings.push_back(
              {unusedSuppression.id.str(), Severity::Warning, at,
               "no '" + pattern + "' finding is silenced here; take it out of the comment"});
    }
  }
  report.sortFindings();
}

} // namespace cudalint
