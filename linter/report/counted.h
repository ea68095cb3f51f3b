#pragma once

#include <llvm/ADT/StringRef.h>

#include <string>

namespace cudalint {

/// As in "1 file" and "2 files". `plural` is for nouns that do not just add an s.
std::string counted(size_t count, llvm::StringRef noun, llvm::StringRef plural = "");

} // namespace cudalint
