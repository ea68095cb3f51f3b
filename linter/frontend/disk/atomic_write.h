#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/Support/Error.h>

namespace cudalint {

/// `llvm::pruneCache` removes only the files whose names start so.
inline constexpr llvm::StringLiteral cacheFilePrefix = "llvmcache-";

/// Puts a file with `bytes` in the place of whatever is at `path`, whole or not at all. `finish`
/// gets its descriptor before it takes that place.
llvm::Error writeAtomically(const std::string &path, llvm::StringRef bytes, unsigned permissions,
                            llvm::function_ref<std::error_code(int)> finish = {});

/// A failure only costs time, so none is reported.
void writeCacheFile(const std::string &path, llvm::StringRef bytes);

} // namespace cudalint
