#include "report/dependency_findings.h"

#include "report/printable.h"

#include <llvm/Support/Path.h>

namespace cudalint {

bool moveToNote(Finding &finding, llvm::function_ref<bool(const std::string &path)> isHome) {
  if (isHome(finding.location.path))
    return true;
  const auto note = llvm::find_if(finding.notes, [&](const Note &each) {
    return !each.location.path.empty() && isHome(each.location.path);
  });
  if (note == finding.notes.end())
    return false;
  const Note origin{finding.location, finding.message};
  finding.location = note->location;
  finding.message =
      "in " +
      displayPath(origin.location.path, llvm::sys::path::parent_path(finding.location.path)) + ":" +
      std::to_string(origin.location.line) + ": " + origin.message;
  finding.notes.insert(finding.notes.begin(), origin);
  return true;
}

void moveOutOfDependencies(Report &report) {
  if (report.dependencyFiles.empty())
    return;
  for (Finding &finding : report.findings)
    moveToNote(finding,
               [&](const std::string &path) { return !report.dependencyFiles.contains(path); });
  report.sortFindings();
}

} // namespace cudalint
