// Clang's command line.
#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/StringRef.h>

#include <string>
#include <vector>

namespace cudalint {

/// All that a precompiled header and the files parsed with it must agree on.
struct Dialect {
  std::string clangResources;
  std::string bundledHeaders; ///< Holds `c` and `c++`. Empty for the system's alone.
  std::string toolkitHeaders; ///< Empty for our own declarations.
  unsigned standard = 17;
  unsigned architecture = 80;
  /// Needed for launches from kernels. It is off otherwise, because with it Clang takes a launch
  /// in any lambda for one of those.
  bool isRelocatable = false;
};

/// The C++ standard to parse with: the one that `flags` ask for, but no older than C++14.
unsigned standardOf(llvm::ArrayRef<std::string> flags);

std::vector<std::string> dialectArguments(const Dialect &dialect);

/// The project's flags without its `-std`, and with libraries' folders as system folders.
std::vector<std::string> projectArguments(llvm::ArrayRef<std::string> flags);

} // namespace cudalint
