#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/Support/Error.h>

#include <optional>
#include <string>
#include <vector>

namespace cudalint {

/// The part of a compiler's command line that changes what the source means.
struct CompilerFlags {
  std::vector<std::string> flags;       ///< As `ParseRequest` takes them, with absolute paths.
  std::optional<unsigned> architecture; ///< The newest of those named.
  bool perThreadDefaultStream = false;
  bool compilesCuda = false; ///< `-x cu`
};

/// Reads the arguments of nvcc, Clang or GCC, run in `folder`. Only known flags are kept, so a
/// command cannot make cudalint load or start anything. A command of nvcc's also gets what
/// `NVCC_PREPEND_FLAGS` and `NVCC_APPEND_FLAGS` hold.
llvm::Expected<CompilerFlags> translateFlags(llvm::ArrayRef<std::string> arguments,
                                             llvm::StringRef folder);

} // namespace cudalint
