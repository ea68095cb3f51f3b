#pragma once

#include "frontend/compiler/header_query.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/StringMap.h>

#include <optional>
#include <vector>

namespace cudalint {

class SourceTree;
using FileId = unsigned;
/// Sorted, and so in the order of the files' paths.
using FileIds = std::vector<FileId>;

/// Works out which of the project's files the build would take for an `#include`.
class HeaderFinder {
public:
  /// The tree's files must have their outlines.
  explicit HeaderFinder(const SourceTree &tree);

  /// Different files that are equally likely are no match, unless a build file names one's folder.
  std::optional<FileId> find(const HeaderQuery &query) const;

private:
  /// A file whose path ends in the included name.
  struct Match {
    FileId file;
    llvm::StringRef folder; ///< What is left of its path.
    bool hasSameCase;
  };
  /// A folder without which some includes would find nothing.
  struct IncludeFolder {
    llvm::StringRef scope; ///< The folder around all the files that have those includes.
    FileId firstHeader;
    bool suppliesSeveral = false; ///< One header may only share its name with a library's.
  };

  llvm::ArrayRef<FileId> filesNamedLike(llvm::StringRef spelled) const;
  std::optional<FileId> findBeside(llvm::StringRef spelled, llvm::StringRef includer) const;
  std::vector<Match> matches(llvm::StringRef spelled, llvm::StringRef includer) const;
  void inferIncludeFolders();
  bool isOnIncludePath(const Match &match, const HeaderQuery &query) const;
  bool mayBeMeant(const Match &match, const HeaderQuery &query) const;
  auto rank(const Match &match, const HeaderQuery &query, bool isAnyOnPath) const;

  const SourceTree &tree;
  llvm::StringMap<FileIds> byLowerCaseName;
  llvm::StringMap<IncludeFolder> includeFolders;
};

} // namespace cudalint
