// What a person at a terminal should read first.
#pragma once

#include "model/finding.h"

#include <llvm/ADT/ArrayRef.h>

namespace cudalint {

/// One rule's findings of one severity.
struct Topic {
  std::vector<const Finding *> shown;
  std::vector<const Finding *> folded;
};

inline constexpr size_t findingsOnFirstScreen = 10;

/// Ranks the findings by what they cost and how sure they are, and shows only the first few. A
/// habit is shown once at most. Folders are judged by their names below `currentFolder`.
std::vector<Topic> firstScreen(llvm::ArrayRef<Finding> findings, llvm::StringRef currentFolder);

} // namespace cudalint
