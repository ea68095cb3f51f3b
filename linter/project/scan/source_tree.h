#pragma once

#include "model/file_kind.h"
#include "project/cache/cache.h"
#include "project/files/paths.h"
#include "project/scan/header_finder.h"
#include "project/scan/outline.h"

#include <vector>

namespace cudalint {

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
    bool isHip = false; ///< It always uses HIP, and nothing suggests that nvcc compiles it too.
  };

  /// Only the files that changed since the cache last saw `root` are read.
  SourceTree(llvm::StringRef root, std::vector<std::string> paths, const Cache &cache);
  SourceTree(const SourceTree &) = delete;
  SourceTree &operator=(const SourceTree &) = delete;
  ~SourceTree() = default;

  FileId size() const { return static_cast<FileId>(files.size()); }
  const File &operator[](FileId id) const { return files[id]; }
  std::optional<FileId> find(llvm::StringRef path) const;

  const std::string &rootFolder() const { return root; }
  /// Without the root, whose name says nothing about the file.
  llvm::StringRef fromRoot(llvm::StringRef path) const;

  std::optional<FileId> findHeader(const HeaderQuery &query) const { return headers->find(query); }
  /// What an include seems to mean, whichever unit it is read for.
  std::optional<FileId> resolve(const Include &include, const std::string &includer) const {
    return findHeader({include.spelled, includer, includer, include.isAngled});
  }
  /// A file with all that it includes, directly or not.
  FileIds withIncludes(FileId id) const { return reach(id, &File::includes); }
  FileIds withIncluders(FileId id) const { return reach(id, &File::includers); }

private:
  void scan(const Cache &cache);
  void link();
  void markHipFiles();
  void markUsersOfKernelMacros();
  FileIds reach(FileId start, FileIds File::*edges) const;

  std::string root;
  std::vector<File> files;
  std::optional<HeaderFinder> headers;
};

} // namespace cudalint
