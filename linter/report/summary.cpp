#include "report/summary.h"

#include "report/counted.h"
#include "report/printable.h"
#include "report/tally.h"

#include <llvm/ADT/StringExtras.h>

namespace cudalint {
namespace {

class SummaryPrinter {
public:
  SummaryPrinter(const Report &report, const SummaryStyle &style, llvm::raw_ostream &out)
      : report(report), style(style), out(out) {}

  void print() {
    printAnalysed();
    if (!report.includers.empty())
      out << "Followed what was named into " << counted(report.includers.size(), "includer") << ": "
          << fileNames({report.includers.begin(), report.includers.end()}) << '\n';
    for (const auto &[reason, files] : report.skipped)
      out << "Skipped " << counted(files.size(), "file") << " " << reason << ": "
          << fileNames(files) << '\n';
    for (const auto &[reason, folders] : report.skippedFolders)
      out << "Skipped " << counted(folders.size(), "folder") << " " << reason << ": "
          << fileNames(folders) << '\n';
    printAssumedMacros();
    printParseProblems();
    printAnalysisGaps();
    if (style.countsFindings)
      printVerdict();
  }

private:
  std::string firstFew(llvm::ArrayRef<std::string> items) const {
    const llvm::ArrayRef<std::string> shown = style.verbose ? items : items.take_front(3);
    const size_t hidden = items.size() - shown.size();
    return llvm::join(shown, ", ") + (hidden ? " and " + std::to_string(hidden) + " more" : "");
  }

  std::string fileNames(std::vector<std::string> paths) const {
    for (std::string &path : paths)
      path = printablePath(path, style.currentFolder);
    return firstFew(paths);
  }

  void printAnalysed() {
    if (report.filesChecked() == 0) {
      out << "No CUDA file was checked.\n";
      return;
    }
    out << "Checked " << counted(report.filesChecked(), "file");
    if (const size_t cached = llvm::count_if(report.parsed, std::mem_fn(&FileOutcome::wasCached));
        cached && style.verbose)
      out << " (" << cached << " from the cache)";
    if (report.checkedThroughIncluder)
      out << " and " << counted(report.checkedThroughIncluder, "included file");
    out << ": " << counted(report.coverage.kernels.size(), "kernel") << ", "
        << counted(report.coverage.launches, "launch", "launches") << ".\n";
  }

  void printAssumedMacros() {
    std::map<std::string, std::vector<std::string>> filesByMacro;
    for (const FileOutcome &file : report.parsed)
      for (const std::string &macro : file.assumedMacros)
        filesByMacro[macro].push_back(file.path);
    for (const auto &[macro, files] : filesByMacro)
      out << "Assumed -D" << printable(macro) << ", without which the CUDA is hidden in "
          << counted(files.size(), "file") << ": " << fileNames(files) << '\n';
  }

  void printParseProblems() {
    Tally missing;
    std::vector<std::string> withErrors;
    std::vector<std::string> withLostLaunches;
    unsigned lostLaunches = 0;
    for (const FileOutcome &file : report.parsed) {
      for (const std::string &header : file.missingHeaders)
        ++missing[header];
      if (file.errorCount)
        withErrors.push_back(file.path);
      if (file.lostLaunches)
        withLostLaunches.push_back(file.path);
      lostLaunches += file.lostLaunches;
    }
    std::vector<std::string> headers;
    for (const auto &[header, count] : commonestFirst(missing))
      headers.push_back(printable(header));
    if (!headers.empty())
      out << "Went on without " << counted(headers.size(), "missing header") << ": "
          << firstFew(headers) << '\n';
    if (!withErrors.empty())
      out << "Partly understood " << counted(withErrors.size(), "file") << " with compile errors"
          << (style.verbose ? "" : " (--verbose shows them)") << ": " << fileNames(withErrors)
          << '\n';
    if (lostLaunches)
      out << "Could not read " << counted(lostLaunches, "launch", "launches") << " in "
          << fileNames(withLostLaunches) << '\n';
  }

  void printAnalysisGaps() {
    const Coverage &coverage = report.coverage;
    if (coverage.launchesWithKernel < coverage.launches)
      out << "Did not find the kernel of "
          << counted(coverage.launches - coverage.launchesWithKernel, "launch", "launches")
          << ".\n";
    std::vector<std::string> gaps;
    for (const auto &[reason, count] : commonestFirst(byReason(coverage.hostGaps)))
      gaps.push_back(printable(reason) + " (" + std::to_string(count) + ")");
    if (!gaps.empty())
      out << "Not understood in host code: " << firstFew(gaps) << '\n';
  }

  void printVerdict() {
    if (report.findings.empty())
      out << "No findings";
    else
      out << "Found " << counted(report.count(Severity::Error), "error") << " and "
          << counted(report.count(Severity::Warning), "warning");
    if (report.suppressed)
      out << "; " << report.suppressed << " suppressed by comments";
    for (const auto &[reason, count] : report.leftOut)
      if (count)
        out << "; " << count << " " << printable(reason);
    if (!report.failures.empty())
      out << "; " << counted(report.failures.size(), "file") << " could not be checked";
    out << ".\n";
  }

  const Report &report;
  const SummaryStyle &style;
  llvm::raw_ostream &out;
};

} // namespace

void printSummary(const Report &report, const SummaryStyle &style, llvm::raw_ostream &out) {
  SummaryPrinter(report, style, out).print();
}

} // namespace cudalint
