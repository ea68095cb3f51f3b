// Places and text as other programs count and spell them.
#pragma once

#include "report/sources.h"

#include <llvm/ADT/STLFunctionalExtras.h>

namespace cudalint {

/// A byte that is not UTF-8 is taken for Latin-1. `json::fixUTF8` would give U+FFFD, and so change
/// the output and the keys in released baselines.
std::string asUtf8(llvm::StringRef text);

/// With each byte that `isSpecial` written as in `%2C`.
std::string percentEncoded(llvm::StringRef text, llvm::function_ref<bool(char)> isSpecial);

/// The same range, with columns that count characters rather than bytes.
Location inCharacters(const Location &location, Sources &sources);

/// The part of a range that lies on its first line. It is never empty.
Location firstLineOf(const Location &location, Sources &sources);

/// A file's name in the repository at `root`: that of its target, if it is a link to a file there.
std::string pathInRepository(const std::string &path, llvm::StringRef root);

} // namespace cudalint
