#include "cli/baseline_file.h"
#include "cli/commands.h"
#include "cli/lint_filters.h"
#include "cli/lint_fixes.h"
#include "cli/lint_output.h"
#include "cli/lint_request.h"
#include "cli/terminal.h"
#include "project/files/text_file.h"
#include "report/printable.h"

namespace cudalint {
namespace {

llvm::Error checkUsage(const LintArguments &arguments) {
  if (arguments.unsafeFixes && !arguments.fix && !arguments.showFixes)
    return llvm::createStringError("--unsafe-fixes needs --fix or --show-fixes");
  // In `--output *.cu` the file's name was forgotten.
  for (const std::string &path : {arguments.output, arguments.newBaseline})
    if (kindOf(path) != FileKind::Other)
      return llvm::createStringError("will not write a report to the source file " + path);
  return llvm::Error::success();
}

class LintCommand {
public:
  LintCommand(const LintArguments &arguments, LintRequest request)
      : arguments(arguments), request(std::move(request)) {
    this->request.onProgress = std::bind_front(&ProgressLine::show, &progress);
  }

  llvm::Expected<ExitStatus> run() {
    llvm::Error error = Filters::prepare(arguments, request).moveInto(filters);
    progress.clear();
    if (error)
      return error;
    const auto began = std::chrono::system_clock::now();
    if (llvm::Error error = lintAfresh())
      return error;
    if (!arguments.newBaseline.empty())
      return recordBaseline();
    if (arguments.fix)
      fixed = applyFixes(planFixes(report, sources, arguments.unsafeFixes), sources, began);
    if (fixed.files > 0)
      if (llvm::Error error = lintAfresh())
        return error;
    if (llvm::Error error = print())
      return error;
    return status();
  }

private:
  llvm::Error lintAfresh() {
    sources = Sources(readTextOrNothing);
    llvm::Error error = lint(request, sources).moveInto(report);
    progress.clear();
    if (!error)
      filters.apply(report, sources);
    return error;
  }

  llvm::Expected<ExitStatus> recordBaseline() {
    printEpilogue(report, arguments, request.currentFolder);
    if (llvm::Error error =
            writeBaseline(arguments.newBaseline, report, sources, request.currentFolder))
      return error;
    llvm::errs() << "Wrote " << counted(report.findings.size(), "finding") << " to "
                 << printable(arguments.newBaseline) << ".\n";
    return Clean;
  }

  llvm::Error print() {
    const std::string &folder = request.currentFolder;
    if (arguments.showFixes)
      printPatch(planFixes(report, sources, arguments.unsafeFixes), sources, folder);
    else if (llvm::Error error = emitFindings(report, sources, arguments, folder))
      return error;
    printFixOutcome(fixed, folder, llvm::errs());
    printEpilogue(report, arguments, folder);
    printFixable(report, sources, llvm::errs());
    return llvm::Error::success();
  }

  ExitStatus status() const {
    if (!report.failures.empty() || !fixed.failures.empty())
      return Trouble;
    const size_t failing =
        arguments.failOn == "error" ? report.count(Severity::Error) : report.findings.size();
    return failing > 0 ? HasFindings : Clean;
  }

  const LintArguments &arguments;
  LintRequest request;
  ProgressLine progress;
  Filters filters;
  Sources sources{readTextOrNothing};
  Report report;
  FixOutcome fixed;
};

} // namespace

llvm::Expected<ExitStatus> runLint(const LintArguments &arguments) {
  if (llvm::Error error = checkUsage(arguments))
    return error;
  llvm::Expected<LintRequest> request = requestOf(arguments);
  if (!request)
    return request.takeError();
  return LintCommand(arguments, std::move(*request)).run();
}

} // namespace cudalint
