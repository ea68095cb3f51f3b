#pragma once

#include "model/place.h"

#include <llvm/ADT/StringRef.h>

#include <string>

namespace cudalint {

/// Text from the user's files, made safe for one line of a terminal: a control character becomes
/// `<U+001B>`, and a byte that is not UTF-8 becomes `<E9>`.
std::string printable(llvm::StringRef text);

/// `path` relative to `folder`, or as it is when the two share only the file system's root.
std::string displayPath(llvm::StringRef path, llvm::StringRef folder);

/// Both of these, for a message or the start of a line.
std::string printablePath(llvm::StringRef path, llvm::StringRef folder);

/// As in "src/a.cu:12", and printable.
std::string lineName(const Location &at, llvm::StringRef currentFolder);

} // namespace cudalint
