#include "cli/lint_output.h"

#include "cli/named_files.h"
#include "cli/rule_page.h"
#include "cli/terminal.h"
#include "project/files/project_root.h"
#include "report/formats.h"
#include "report/problems.h"
#include "report/summary.h"
#include "report/text_format.h"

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

} // namespace

llvm::Error emitFindings(const Report &report, Sources &sources, const LintArguments &arguments,
                         const std::string &currentFolder) {
  const std::string root = findGitRoot(currentFolder).value_or(currentFolder);
  const FormatInput input{report, sources, currentFolder, root, programVersion(), helpFor};
  const bool colour =
      arguments.colour == "auto" ? stdoutWantsColour() : arguments.colour == "always";
  llvm::outs() << report.dump;
  printAs(arguments.output.empty() ? arguments.format : "text", input,
          {.currentFolder = currentFolder, .colour = colour, .fold = !arguments.all}, llvm::outs());
  llvm::outs().flush();
  if (arguments.output.empty())
    return llvm::Error::success();
  std::string bytes;
  llvm::raw_string_ostream out(bytes);
  printAs(arguments.format, input, {.currentFolder = currentFolder, .fold = false}, out);
  return writeNamedFile(arguments.output, bytes);
}

void printEpilogue(const Report &report, const LintArguments &arguments,
                   const std::string &currentFolder) {
  if (arguments.verbose)
    printClangErrors(report.parsed, currentFolder, llvm::errs());
  printFailures(report.failures, "checked", currentFolder, llvm::errs());
  if (!arguments.dump.empty())
    return;
  if (arguments.statistics)
    printStatistics(report.coverage, llvm::errs());
  printSummary(report, {.currentFolder = currentFolder, .verbose = arguments.verbose},
               llvm::errs());
}

} // namespace cudalint
