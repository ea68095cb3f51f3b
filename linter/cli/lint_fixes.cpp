#include "cli/lint_fixes.h"

#include "project/files/write_file.h"
#include "report/patch.h"
#include "report/printable.h"
#include "report/problems.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>

namespace cudalint {
namespace {

/// A time in the future is another machine's clock, not a change.
bool changedSince(const std::string &path, std::chrono::system_clock::time_point time) {
  llvm::sys::fs::file_status status;
  return !llvm::sys::fs::status(path, status) && time <= status.getLastModificationTime() &&
         status.getLastModificationTime() <= std::chrono::system_clock::now();
}

std::string printableLines(llvm::StringRef text) {
  std::vector<std::string> lines;
  for (const llvm::StringRef line : llvm::split(text, '\n'))
    lines.push_back(
        llvm::join(llvm::map_range(llvm::split(line.rtrim('\r'), '\t'), printable), "\t"));
  return llvm::join(lines, "\n");
}

} // namespace

FixOutcome applyFixes(const FixPlan &plan, Sources &sources,
                      std::chrono::system_clock::time_point lintBegan) {
  FixOutcome outcome;
  for (const auto &[path, change] : plan) {
    const llvm::StringRef text = sources.text(path);
    if (changedSince(path, lintBegan)) {
      outcome.failures.push_back({path, "it changed while it was checked"});
    } else if (llvm::Error error = rewriteText(path, text, replaced(text, change.replacements))) {
      outcome.failures.push_back({path, llvm::toString(std::move(error))});
    } else {
      outcome.findings += change.findings;
      ++outcome.files;
    }
  }
  return outcome;
}

void printFixOutcome(const FixOutcome &outcome, llvm::StringRef currentFolder,
                     llvm::raw_ostream &out) {
  if (outcome.files)
    out << "Fixed " << counted(outcome.findings, "finding") << " in "
        << counted(outcome.files, "file") << ".\n";
  printFailures(outcome.failures, "fixed", currentFolder, out);
}

void printPatch(const FixPlan &plan, Sources &sources, llvm::StringRef currentFolder) {
  for (const auto &[path, change] : plan) {
    const std::string patch =
        patchFor(displayPath(path, currentFolder), sources.text(path), change.replacements);
    llvm::outs() << (llvm::outs().is_displayed() ? printableLines(patch) : patch);
  }
  llvm::outs().flush();
}

void printFixable(const Report &report, Sources &sources, llvm::raw_ostream &out) {
  const size_t safe = countFixed(planFixes(report, sources, /*allowUnsafe=*/false));
  const size_t all = countFixed(planFixes(report, sources, /*allowUnsafe=*/true));
  if (safe)
    out << "--fix repairs " << safe << (all > safe ? ", and " : ".\n");
  if (all > safe)
    out << "--fix --unsafe-fixes repairs " << all << ".\n";
}

} // namespace cudalint
