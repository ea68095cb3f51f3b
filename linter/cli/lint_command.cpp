#include "cli/commands.h"
#include "cli/lint_output.h"
#include "cli/lint_repros.h"
#include "cli/lint_request.h"
#include "cli/log_search.h"
#include "cli/terminal.h"

namespace cudalint {
namespace {

ExitStatus statusOf(const RunResult &result, const LintArguments &arguments) {
  const Report &report = result.report;
  if (!report.failures.empty() || !result.fixed.failures.empty())
    return Trouble;
  if (!arguments.newBaseline.empty() || arguments.contracts)
    return Clean;
  const size_t failing =
      arguments.failOn == "error" ? report.count(Severity::Error) : report.findings.size();
  return failing > 0 || report.gate.fails() ? HasFindings : Clean;
}

} // namespace

llvm::Expected<ExitStatus> runLint(const LintArguments &arguments) {
  llvm::Expected<RunRequest> request = runRequestOf(arguments);
  if (!request)
    return request.takeError();
  if (!arguments.reproFolder.empty())
    if (llvm::Error error = makeReproFolder(arguments.reproFolder))
      return error;
  const ProgressLine progress;
  request->lint.onProgress = std::bind_front(&ProgressLine::show, &progress);
  llvm::Expected<RunResult> result = run(*request);
  progress.clear();
  if (!result)
    return result.takeError();
  if (llvm::Error error = printResult(*result, arguments, request->lint.currentFolder))
    return error;
  if (request->filters.onlyCauses)
    printLogAdvice(*request->filters.onlyCauses, *result, request->lint.currentFolder,
                   llvm::errs());
  if (!arguments.reproFolder.empty() &&
      !emitRepros(result->report, arguments.reproFolder, request->lint.currentFolder))
    return Trouble;
  return statusOf(*result, arguments);
}

} // namespace cudalint
