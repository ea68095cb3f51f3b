#pragma once

#include <llvm/ADT/StringRef.h>

#include <string>
#include <vector>

namespace cudalint {

/// The sources that a repository tracks. They are read from its index, because git itself may be
/// absent, may distrust the folder's owner, or may start a program that the repository names.
class TrackedFiles {
public:
  /// An index that is missing or broken tracks nothing.
  explicit TrackedFiles(llvm::StringRef gitRoot);

  bool contains(llvm::StringRef file) const;
  bool containsAnyUnder(llvm::StringRef folder) const;

private:
  std::vector<std::string> paths; ///< Absolute and sorted.
};

} // namespace cudalint
