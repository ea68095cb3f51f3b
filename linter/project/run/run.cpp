#include "project/run/run.h"

#include "project/files/text_file.h"
#include "report/dependency_findings.h"

namespace cudalint {
namespace {

llvm::Expected<RunResult> lintAndFilter(const RunRequest &request, const Filters &filters) {
  RunResult result{.sources = Sources(readTextOrNothing)};
  if (llvm::Error error = lint(request.lint, result.sources).moveInto(result.report))
    return error;
  filters.leaveOutKnown(result.report, result.sources);
  // A baseline knows a finding by the place where it arises.
  if (request.newBaseline.empty())
    moveOutOfDependencies(result.report);
  filters.keepOnlyCauses(result.report, result.sources);
  return result;
}

} // namespace

llvm::Expected<RunResult> run(RunRequest request) {
  llvm::Expected<Filters> filters = Filters::prepare(request.filters, request.lint);
  if (!filters)
    return filters.takeError();
  const auto began = std::chrono::system_clock::now();
  llvm::Expected<RunResult> result = lintAndFilter(request, *filters);
  if (result && request.fixes != Fixes::None) {
    FixOutcome fixed =
        applyFixes(planFixes(result->report, result->sources, request.fixes == Fixes::All),
                   result->sources, began);
    if (fixed.files > 0)
      result = lintAndFilter(request, *filters);
    if (result)
      result->fixed = std::move(fixed);
  }
  if (result && !request.newBaseline.empty())
    result->baselineFailure = llvm::toString(writeBaseline(
        request.newBaseline, result->report, result->sources, request.lint.currentFolder));
  return result;
}

} // namespace cudalint
