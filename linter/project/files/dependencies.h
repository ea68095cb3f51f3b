#pragma once

#include <llvm/ADT/StringMap.h>

#include <string>
#include <vector>

namespace cudalint {

/// Tells other people's code from that of the project at `root`. A dependency is a submodule or
/// another repository, a folder named like `third_party`, or an installed library.
class Dependencies {
public:
  /// A dependency that holds one of the `named` paths counts as the user's own code.
  Dependencies(llvm::StringRef root, std::vector<std::string> named);

  /// The folder of the innermost dependency around a file. Empty for the user's code.
  llvm::StringRef around(llvm::StringRef file) const;

private:
  llvm::StringRef innermostAt(llvm::StringRef folder) const;
  bool isDependency(llvm::StringRef folder) const;

  std::string root;
  std::vector<std::string> named;
  std::vector<std::string> submodules;
  bool isRepository;
  mutable llvm::StringMap<std::string> byFolder;
};

} // namespace cudalint
