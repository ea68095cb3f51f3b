#include "project/run/apply_fixes.h"

#include "project/files/write_file.h"

#include <llvm/Support/FileSystem.h>

namespace cudalint {
namespace {

/// A time in the future is another machine's clock, not a change.
bool changedSince(const std::string &path, std::chrono::system_clock::time_point time) {
  llvm::sys::fs::file_status status;
  return !llvm::sys::fs::status(path, status) && time <= status.getLastModificationTime() &&
         status.getLastModificationTime() <= std::chrono::system_clock::now();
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

} // namespace cudalint
