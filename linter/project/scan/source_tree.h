#pragma once

#include "project/cache/cache.h"
#include "project/files/paths.h"
#include "project/scan/outline.h"

#include <llvm/ADT/StringMap.h>

#include <vector>

namespace cudalint {

using FileId = unsigned;
/// Sorted, and so in the order of the files' paths.
using FileIds = std::vector<FileId>;

/// A project's files and who seems to include whom, known without parsing any.
class SourceTree {
public:
  struct File {
    std::string path;
    FileKind kind = FileKind::Other;
    std::string problem; ///< Why it could not be read.
    uint64_t textHash = 0;
    Outline outline;
    FileIds includes;
    FileIds includers;
    FileIds unconditionalIncluders;
    bool isHip = false; ///< By its own text, or by a header that it always includes.
  };

  /// Only the files that changed since the cache last saw `root` are read.
  SourceTree(llvm::StringRef root, std::vector<std::string> paths, const Cache &cache);

  FileId size() const { return static_cast<FileId>(files.size()); }
  const File &operator[](FileId id) const { return files[id]; }
  std::optional<FileId> find(llvm::StringRef path) const;

  /// What an include means: the file beside the includer, else `findHeader`.
  std::optional<FileId> resolve(llvm::StringRef spelled, llvm::StringRef includer) const;
  /// The nearest file whose path ends in `spelled`. Different files equally near are no match.
  std::optional<FileId> findHeader(llvm::StringRef spelled, llvm::StringRef includer) const;
  /// A file with all that it includes, directly or not.
  FileIds withIncludes(FileId id) const { return reach(id, &File::includes); }
  FileIds withIncluders(FileId id) const { return reach(id, &File::includers); }

private:
  void scan(llvm::StringRef root, const Cache &cache);
  void link();
  void markHipFiles();
  FileIds reach(FileId start, FileIds File::*edges) const;

  std::vector<File> files;
  llvm::StringMap<FileIds> byName;
};

} // namespace cudalint
