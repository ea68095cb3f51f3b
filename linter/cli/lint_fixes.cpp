#include "cli/lint_fixes.h"

#include "report/counted.h"
#include "report/patch.h"
#include "report/printable.h"
#include "report/problems.h"

#include <llvm/ADT/StringExtras.h>

namespace cudalint {
namespace {

std::string printableLines(llvm::StringRef text) {
  std::vector<std::string> lines;
  for (const llvm::StringRef line : llvm::split(text, '\n'))
    lines.push_back(
        llvm::join(llvm::map_range(llvm::split(line.rtrim('\r'), '\t'), printable), "\t"));
  return llvm::join(lines, "\n");
}

} // namespace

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
