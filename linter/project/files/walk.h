#pragma once

#include "report/report.h"

#include <string>
#include <vector>

namespace cudalint {

/// A source or a folder that a walk passed by.
struct Omission {
  std::string path;
  const char *reason; ///< Follows "skipped 2 files" or "skipped 1 folder".
  bool isFolder = false;
};

struct Walk {
  std::vector<std::string> files; ///< C, C++ and CUDA files, sorted.
  std::vector<FileFailure> unreadableFolders;
  std::vector<Omission> omissions;
};

/// Lists the sources under an absolute folder of the project at `root`, leaving out what is hidden,
/// built, or ignored and not tracked by git. Links to folders are not followed. It stops after
/// about `mostEntries` files and folders.
Walk walkFolder(const std::string &folder, llvm::StringRef root, size_t mostEntries = SIZE_MAX);

/// False only if a quick look sees all of the folder, and no source in it.
bool mayHoldSources(const std::string &folder);

} // namespace cudalint
