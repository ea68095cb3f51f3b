#pragma once

#include "report/report.h"

#include <string>
#include <vector>

namespace cudalint {

struct Walk {
  std::vector<std::string> files; ///< C, C++ and CUDA files, sorted.
  std::vector<Failure> unreadableFolders;
};

/// Lists the sources under an absolute folder, leaving out what is hidden, git-ignored or built.
/// Links to folders are not followed. It stops after about `mostEntries` files and folders.
Walk walkFolder(const std::string &folder, size_t mostEntries = SIZE_MAX);

} // namespace cudalint
