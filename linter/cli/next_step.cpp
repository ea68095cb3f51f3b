#include "cli/next_step.h"

#include "report/counted.h"
#include "report/first_screen.h"
#include "report/fix_plan.h"

namespace cudalint {
namespace {

std::string stepForFindings(const Report &report, Sources &sources, const LintArguments &arguments,
                            llvm::StringRef currentFolder) {
  const bool isWholeBacklog =
      arguments.baseline.empty() && arguments.revision.empty() && !arguments.seeksCauses();
  const Topic gravest = firstScreen(report.findings, currentFolder).front();
  const std::string &rule = (gravest.shown.empty() ? gravest.folded : gravest.shown).front()->rule;
  if (gravest.shown.empty())
    return "none of these is pressing; read them with '--all --select " + rule + "'" +
           (isWholeBacklog ? ", or record them with '--write-baseline cudalint.baseline'" : "");
  if (isWholeBacklog && report.findings.size() > findingsOnFirstScreen)
    return "fix the gravest, and record the rest with '--write-baseline cudalint.baseline'; then "
           "'--baseline cudalint.baseline' fails only on new findings";
  if (countFixed(planFixes(report, sources, /*allowUnsafe=*/false)) == report.findings.size())
    return "run again with --fix";
  return std::string(report.findings.size() == 1 ? "fix it" : "fix them") + "; 'cudalint explain " +
         rule + "' says how";
}

} // namespace

std::string nextStep(const Report &report, Sources &sources, const LintArguments &arguments,
                     llvm::StringRef currentFolder) {
  if (!report.findings.empty())
    return stepForFindings(report, sources, arguments, currentFolder);
  const Coverage &coverage = report.coverage;
  const size_t withGaps = coverage.countWithGaps();
  if (withGaps == 0 || arguments.coverage)
    return "";
  return "run with --coverage to see what was left open in " + counted(withGaps, "kernel");
}

} // namespace cudalint
