#pragma once

#include "frontend/disk/stamp.h"
#include "project/cache/archive.h"

#include <llvm/ADT/ArrayRef.h>

#include <map>
#include <string>
#include <vector>

namespace cudalint {

/// While it lives, this process and its workers see an editor's text in place of some files: when
/// they read one, parse it, or ask whether it has changed.
class UnsavedFiles {
public:
  struct File {
    std::string path;
    std::string text;
    Stamp onDisk; ///< Identifies the file by whichever path it is reached.
  };

  /// Takes texts by path. One that equals its file is left out, so that the cache still serves it.
  /// Those of an earlier instance are dropped for good.
  explicit UnsavedFiles(const std::map<std::string, std::string> &texts);
  UnsavedFiles(const UnsavedFiles &) = delete;
  UnsavedFiles &operator=(const UnsavedFiles &) = delete;
  ~UnsavedFiles();

  static llvm::ArrayRef<File> all();
  static const File *find(const std::string &path, const Stamp &onDisk);
  static const File *find(const std::string &path);

private:
  std::vector<File> files;
};

/// As `stampOnDisk`, but an unsaved file's changes with its text.
Stamp stampOf(const std::string &path);
CUDALINT_STORED(Stamp, size, inode, modifiedNanoseconds, changedNanoseconds)

} // namespace cudalint
