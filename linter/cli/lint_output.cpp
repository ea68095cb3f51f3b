#include "cli/lint_output.h"

#include "cli/lint_fixes.h"
#include "cli/next_step.h"
#include "cli/rule_page.h"
#include "cli/terminal.h"
#include "project/files/named_files.h"
#include "project/files/project_root.h"
#include "report/contracts.h"
#include "report/counted.h"
#include "report/coverage_text.h"
#include "report/formats/formats.h"
#include "report/formats/text_format.h"
#include "report/printable.h"
#include "report/problems.h"
#include "report/statistics.h"
#include "report/summary.h"

namespace cudalint {
namespace {

RuleHelp helpFor(llvm::StringRef id) {
  const Rule &rule = *findPage(id);
  return {rule.summary.str(), rulePage(rule, PageStyle::Terminal),
          rulePage(rule, PageStyle::Embedded)};
}

void printAs(const std::string &format, const FormatInput &input, const TextStyle &style,
             llvm::raw_ostream &out) {
  static const std::map<std::string, decltype(&printJson)> printers{
      {"github", printGithub}, {"gitlab", printGitlab}, {"json", printJson}, {"sarif", printSarif}};
  if (format == "text")
    printText(input.report, input.sources, style, out);
  else
    printers.at(format)(input, out);
}

/// A script that reads the text gets it in the order of places, and its last line counts kernels.
bool isReadByPerson(const LintArguments &arguments) {
  return llvm::outs().is_displayed() && (arguments.format == "text" || !arguments.output.empty());
}

Folding foldingFor(const LintArguments &arguments) {
  if (arguments.all)
    return Folding::None;
  // The causes of an error are already ranked.
  return isReadByPerson(arguments) && !arguments.seeksCauses() ? Folding::FirstScreen
                                                               : Folding::ByFile;
}

llvm::Error emitFindings(const Report &report, Sources &sources, const LintArguments &arguments,
                         const std::string &currentFolder) {
  const std::string root = findGitRoot(currentFolder).value_or(currentFolder);
  const FormatInput input{report, sources, currentFolder, root, programVersion(), helpFor};
  const bool colour =
      arguments.colour == "auto" ? stdoutWantsColour() : arguments.colour == "always";
  llvm::outs() << report.dump;
  printAs(arguments.output.empty() ? arguments.format : "text", input,
          {.currentFolder = currentFolder, .colour = colour, .folding = foldingFor(arguments)},
          llvm::outs());
  llvm::outs().flush();
  if (arguments.output.empty())
    return llvm::Error::success();
  std::string bytes;
  llvm::raw_string_ostream out(bytes);
  printAs(arguments.format, input, {.currentFolder = currentFolder, .folding = Folding::None}, out);
  return writeNamedFile(arguments.output, bytes);
}

/// The kernels that fail the run are listed without `--coverage`.
llvm::ArrayRef<KernelCoverage> unaskedKernels(const Report &report,
                                              const LintArguments &arguments) {
  if (!arguments.newBaseline.empty() || arguments.contracts)
    return {};
  return report.gate.kernels;
}

void printGaps(const Report &report, const LintArguments &arguments, llvm::StringRef folder) {
  if (arguments.coverage) {
    printKernelGaps(report.coverage.kernels, folder, llvm::errs());
    printHostGaps(report.coverage.hostGaps, folder, llvm::errs());
  } else {
    printKernelGaps(unaskedKernels(report, arguments), folder, llvm::errs());
  }
}

void printEpilogue(const Report &report, const LintArguments &arguments,
                   const std::string &currentFolder) {
  if (arguments.verbose)
    printClangErrors(report.parsed, currentFolder, llvm::errs());
  printWarnings(report.warnings, currentFolder, llvm::errs());
  printFailures(report.failures, "checked", currentFolder, llvm::errs());
  if (!arguments.dump.empty())
    return;
  printGaps(report, arguments, currentFolder);
  if (arguments.statistics)
    printStatistics(report.coverage, llvm::errs());
  printSummary(report,
               {.currentFolder = currentFolder,
                .verbose = arguments.verbose,
                .countsFindings = !arguments.contracts},
               llvm::errs());
}

void printKernelCounts(const Report &report, const LintArguments &arguments) {
  const Coverage &coverage = report.coverage;
  const size_t withGaps = coverage.countWithGaps();
  const bool areAllListed =
      arguments.coverage || withGaps == unaskedKernels(report, arguments).size();
  llvm::errs() << kernelCounts(coverage) << (areAllListed ? "" : " (--coverage says why)") << ".\n";
}

llvm::Error printNewBaseline(const RunResult &result, const LintArguments &arguments,
                             const std::string &currentFolder) {
  const Report &report = result.report;
  printEpilogue(report, arguments, currentFolder);
  printKernelCounts(report, arguments);
  if (!result.baselineFailure.empty())
    return llvm::createStringError(result.baselineFailure);
  llvm::errs() << "Wrote " << counted(report.findings.size(), "finding");
  if (!report.gate.kernels.empty())
    llvm::errs() << " and " << counted(report.gate.kernels.size(), "kernel");
  llvm::errs() << " to " << printable(arguments.newBaseline) << ".\n";
  return llvm::Error::success();
}

llvm::Error listContracts(RunResult &result, const LintArguments &arguments,
                          const std::string &currentFolder) {
  const Report &report = result.report;
  const std::vector<Contract> contracts = contractsOf(report.coverage);
  if (arguments.format == "text")
    printContracts(contracts, currentFolder, llvm::outs());
  else if (llvm::Error error = emitFindings(report, result.sources, arguments, currentFolder))
    return error;
  llvm::outs().flush();
  printEpilogue(report, arguments, currentFolder);
  llvm::errs() << contractCounts(contracts) << ".\n";
  printKernelCounts(report, arguments);
  return llvm::Error::success();
}

} // namespace

llvm::Error printResult(RunResult &result, const LintArguments &arguments,
                        const std::string &currentFolder) {
  if (!arguments.newBaseline.empty())
    return printNewBaseline(result, arguments, currentFolder);
  if (arguments.contracts)
    return listContracts(result, arguments, currentFolder);
  const Report &report = result.report;
  Sources &sources = result.sources;
  if (arguments.showFixes)
    printPatch(planFixes(report, sources, arguments.unsafeFixes), sources, currentFolder);
  else if (llvm::Error error = emitFindings(report, sources, arguments, currentFolder))
    return error;
  printFixOutcome(result.fixed, currentFolder, llvm::errs());
  printEpilogue(report, arguments, currentFolder);
  if (arguments.dump.empty()) {
    printFixable(report, sources, llvm::errs());
    printGate(report.gate, llvm::errs());
    printKernelCounts(report, arguments);
    if (isReadByPerson(arguments) && !arguments.showFixes && arguments.log.empty())
      if (const std::string step = nextStep(report, sources, arguments, currentFolder);
          !step.empty())
        llvm::errs() << "Next: " << step << ".\n";
  }
  return llvm::Error::success();
}

} // namespace cudalint
