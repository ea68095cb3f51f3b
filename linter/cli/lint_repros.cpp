#include "cli/lint_repros.h"

#include "project/files/paths.h"
#include "project/run/write_repros.h"
#include "report/counted.h"
#include "report/printable.h"
#include "report/problems.h"
#include "report/repro/repro_text.h"

#include <llvm/Support/FileSystem.h>

namespace cudalint {

llvm::Error makeReproFolder(const std::string &folder) {
  // In `--repro *.cu` the folder's name was forgotten.
  if (llvm::sys::fs::exists(folder) && !llvm::sys::fs::is_directory(folder))
    return llvm::createStringError("--repro needs a folder, and " + folder + " is a file");
  if (const std::error_code error = llvm::sys::fs::create_directories(folder))
    return llvm::createStringError("cannot make the folder " + folder + ": " + error.message());
  return llvm::Error::success();
}

bool emitRepros(const Report &report, const std::string &folder, const std::string &currentFolder) {
  llvm::raw_ostream &out = llvm::errs();
  size_t shown = 0;
  std::vector<FileFailure> failures;
  for (const ReproOutcome &outcome :
       writeRepros(report.findings, canonicalPath(currentFolder, folder))) {
    const Finding &finding = *outcome.finding;
    const std::string place = lineName(finding.location, currentFolder) + ": ";
    if (!outcome.obstacle.empty())
      out << place << "no repro: " << printable(outcome.obstacle) << " [" << finding.rule << "]\n";
    const std::string need = memoryNeed(finding.recipe);
    for (const std::string &path : outcome.written)
      out << place << "repro: " << printablePath(path, currentFolder)
          << (need.empty() ? "" : ", which " + need) << '\n';
    shown += outcome.written.empty() ? 0 : 1;
    llvm::append_range(failures, outcome.failures);
  }
  printFailures(failures, "written", currentFolder, out);
  out << "Wrote repros for " << shown << " of " << counted(report.findings.size(), "finding")
      << (shown > 0 ? "; the top of each says how to build and run it.\n" : ".\n");
  return failures.empty();
}

} // namespace cudalint
