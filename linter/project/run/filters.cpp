#include "project/run/filters.h"

#include "project/files/revision.h"
#include "project/files/text_file.h"
#include "project/files/unsaved_files.h"
#include "report/known/known_kernels.h"
#include "report/log/suspects.h"

namespace cudalint {
namespace {

using Identify = Identity (*)(const Finding &, Sources &, llvm::StringRef root);

void leaveOut(llvm::ArrayRef<Identity> known, llvm::StringRef root, Identify identify,
              const std::string &reason, Report &report, Sources &sources) {
  if (known.empty())
    return;
  report.leftOut[reason] = removeKnown(
      report.findings, known, [&](const Finding &each) { return identify(each, sources, root); });
  if (const size_t excused = removeKnown(report.gate.kernels, known, root))
    report.gate.excused[reason] = excused;
}

/// An error is sure to happen, so it is likelier than any warning.
std::vector<Finding> findingsOf(llvm::ArrayRef<llvm::StringRef> rules, const Report &report) {
  std::vector<Finding> causes;
  for (const Severity severity : {Severity::Error, Severity::Warning})
    for (const llvm::StringRef rule : rules)
      llvm::copy_if(report.findings, std::back_inserter(causes), [&](const Finding &finding) {
        return finding.severity == severity && finding.rule == rule;
      });
  return causes;
}

void keepCauses(const Causes &wanted, Report &report, Sources &sources) {
  std::vector<Finding> causes =
      wanted.clues ? rankSuspects(report.findings, *wanted.clues, wanted.rules, sources)
                   : findingsOf(wanted.rules, report);
  report.leftOut["unrelated to " + wanted.of] = report.findings.size() - causes.size();
  report.findings = std::move(causes);
  if (!wanted.caveat.empty())
    report.warnings.push_back({{}, wanted.of + ": " + wanted.caveat.str()});
}

} // namespace

llvm::Expected<Filters> Filters::prepare(const FilterRequest &wanted, LintRequest &request) {
  Filters filters;
  filters.onlyCauses = wanted.onlyCauses;
  if (!wanted.baseline.empty())
    if (llvm::Error error =
            readBaseline(wanted.baseline, request.currentFolder).moveInto(filters.baseline))
      return error;
  if (!wanted.revision.empty())
    if (llvm::Error error = filters.lintRevision(wanted.revision, request))
      return error;
  return filters;
}

llvm::Error Filters::lintRevision(const std::string &revision, LintRequest &request) {
  auto texts = textsBeforeChange(revision, request.currentFolder);
  if (!texts)
    return texts.takeError();
  for (const std::string &path : llvm::make_first_range(*texts))
    request.changedFiles.insert(path);
  const UnsavedFiles earlier(*texts);
  Sources sources(readTextOrNothing);
  llvm::Expected<Report> report = lint(request, sources);
  if (!report)
    return report.takeError();
  for (const Finding &finding : report->findings)
    beforeChange.push_back(detailedIdentityOf(finding, sources, "/"));
  for (const KernelCoverage &kernel : report->gate.kernels)
    beforeChange.push_back(identityOf(kernel, "/"));
  return llvm::Error::success();
}

void Filters::leaveOutKnown(Report &report, Sources &sources) const {
  leaveOut(beforeChange, "/", detailedIdentityOf, "from before the change", report, sources);
  leaveOut(baseline.entries, baseline.root, identityOf, "in the baseline", report, sources);
}

void Filters::keepOnlyCauses(Report &report, Sources &sources) const {
  if (onlyCauses)
    keepCauses(*onlyCauses, report, sources);
}

} // namespace cudalint
