#include "cli/lint_filters.h"

#include "cli/error_search.h"
#include "project/files/revision.h"
#include "project/files/text_file.h"
#include "project/files/unsaved_files.h"

namespace cudalint {

llvm::Expected<Filters> Filters::prepare(const LintArguments &arguments,
                                         const LintRequest &request) {
  Filters filters;
  if (!arguments.gpuError.empty()) {
    llvm::Expected<std::vector<const GpuError *>> errors = findGpuErrors(arguments.gpuError);
    if (!errors)
      return errors.takeError();
    filters.gpuError = errors->front();
  }
  if (!arguments.baseline.empty())
    if (llvm::Error error =
            readBaseline(arguments.baseline, request.currentFolder).moveInto(filters.baseline))
      return error;
  if (!arguments.revision.empty())
    if (llvm::Error error = filters.lintRevision(arguments.revision, request))
      return error;
  return filters;
}

llvm::Error Filters::lintRevision(const std::string &revision, const LintRequest &request) {
  auto texts = textsBeforeChange(revision, request.currentFolder);
  if (!texts)
    return texts.takeError();
  const UnsavedFiles earlier(*texts);
  Sources sources(readTextOrNothing);
  llvm::Expected<Report> report = lint(request, sources);
  if (!report)
    return report.takeError();
  for (const Finding &finding : report->findings)
    beforeChange.push_back(detailedIdentityOf(finding, sources, "/"));
  return llvm::Error::success();
}

void Filters::apply(Report &report, Sources &sources) const {
  if (!beforeChange.empty())
    report.leftOut["from before the change"] =
        removeKnown(report.findings, beforeChange,
                    [&](const Finding &each) { return detailedIdentityOf(each, sources, "/"); });
  if (!baseline.findings.empty())
    report.leftOut["in the baseline"] =
        removeKnown(report.findings, baseline.findings,
                    [&](const Finding &each) { return identityOf(each, sources, baseline.root); });
  if (gpuError)
    keepCauses(report);
}

/// An error is sure to happen, so it is likelier than any warning.
void Filters::keepCauses(Report &report) const {
  std::vector<Finding> causes;
  for (const Severity severity : {Severity::Error, Severity::Warning})
    for (const llvm::StringRef rule : gpuError->rules())
      llvm::copy_if(report.findings, std::back_inserter(causes), [&](const Finding &finding) {
        return finding.severity == severity && finding.rule == rule;
      });
  report.leftOut["unrelated to " + gpuError->shortName()] = report.findings.size() - causes.size();
  report.findings = std::move(causes);
}

} // namespace cudalint
