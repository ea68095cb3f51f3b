#pragma once

#include <llvm/ADT/StringRef.h>

#include <string>

namespace cudalint {

/// `path` as seen from the absolute `folder`, without `.` or `..`.
std::string resolvePath(llvm::StringRef folder, llvm::StringRef path);
/// The same with the links among its folders resolved, so that a file has one name.
std::string canonicalPath(llvm::StringRef folder, llvm::StringRef path);
std::string joinPath(llvm::StringRef folder, llvm::StringRef name);
/// Empty for the file system's root.
llvm::StringRef parentOf(llvm::StringRef path);
/// Whether `path` is `folder` or lies under it.
bool isWithin(llvm::StringRef path, llvm::StringRef folder);
/// Orders files by how near they are to `from`: by the steps up, then by the steps down.
std::pair<unsigned, unsigned> distanceBetween(llvm::StringRef from, llvm::StringRef to);

} // namespace cudalint
