#pragma once

#include <llvm/Support/Error.h>

#include <string>

namespace cudalint {

/// Writes all of a file or nothing. A file that exists keeps its permissions, and a link stays one.
llvm::Error writeFile(const std::string &path, llvm::StringRef bytes);

/// Puts `after` in place of `before`, which is what `readText` gave, in the file's own encoding.
llvm::Error rewriteText(const std::string &path, llvm::StringRef before, llvm::StringRef after);

} // namespace cudalint
