#include "report/sources.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace cudalint {

Sources::File &Sources::file(const std::string &path) {
  const auto [entry, isNew] = files.try_emplace(path);
  File &file = entry->second;
  if (isNew) {
    file.text = read(path);
    for (const llvm::StringRef line : llvm::split(file.text, '\n'))
      file.lines.push_back(line.rtrim('\r'));
    file.suppressions = findSuppressions(file.text);
  }
  return file;
}

llvm::StringRef Sources::line(const Location &location) {
  const std::vector<llvm::StringRef> &lines = file(location.path).lines;
  return location.line >= 1 && location.line <= lines.size() ? lines[location.line - 1] : "";
}

bool Sources::suppress(const Finding &finding) {
  const auto isCovered = [&](const Location &location) {
    bool isSilenced = false;
    for (Suppression &suppression : file(location.path).suppressions) {
      if (suppression.covers(finding.rule, location.line)) {
        suppression.silenced.insert(finding.rule);
        isSilenced = true;
      }
    }
    return isSilenced;
  };
  // Each place is tried, so that each comment learns that it is used.
  const size_t occurrences = llvm::count_if(finding.occurrences, isCovered);
  const size_t notes =
      llvm::count_if(finding.notes, [&](const Note &note) { return isCovered(note.location); });
  return isCovered(finding.location) ||
         (finding.occurrences.empty() ? notes > 0 : occurrences == finding.occurrences.size());
}

} // namespace cudalint
