#include "report/problems.h"

#include "report/counted.h"
#include "report/printable.h"

namespace cudalint {

void printFailures(llvm::ArrayRef<FileFailure> failures, llvm::StringRef participle,
                   llvm::StringRef currentFolder, llvm::raw_ostream &out) {
  for (const auto &[path, cause] : failures)
    out << "cudalint: error: " << printablePath(path, currentFolder) << " was not " << participle
        << ": " << printable(cause) << '\n';
}

std::string describeWarning(const Note &warning, llvm::StringRef currentFolder) {
  const Location &at = warning.location;
  if (at.path.empty())
    return warning.message;
  return displayPath(at.path, currentFolder) + (at.line ? ":" + std::to_string(at.line) : "") +
         ": " + warning.message;
}

void printWarnings(llvm::ArrayRef<Note> warnings, llvm::StringRef currentFolder,
                   llvm::raw_ostream &out) {
  for (const Note &warning : warnings)
    out << "cudalint: warning: " << printable(describeWarning(warning, currentFolder)) << '\n';
}

void printClangErrors(llvm::ArrayRef<FileOutcome> files, llvm::StringRef currentFolder,
                      llvm::raw_ostream &out) {
  for (const FileOutcome &file : files) {
    if (file.errorCount == 0)
      continue;
    out << "Clang found " << counted(file.errorCount, "error") << " in "
        << printablePath(file.path, currentFolder) << ":\n";
    for (const std::string &error : file.errors)
      out << "  " << printable(llvm::StringRef(error).rtrim()) << '\n';
  }
}

} // namespace cudalint
