#include "project/files/paths.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

#include <algorithm>

namespace cudalint {

std::string resolvePath(llvm::StringRef folder, llvm::StringRef path) {
  llvm::SmallString<256> result(path.starts_with("/") ? path.str() : joinPath(folder, path));
  llvm::sys::path::remove_dots(result, /*remove_dot_dot=*/true);
  return result.str().str();
}

std::string canonicalPath(llvm::StringRef folder, llvm::StringRef path) {
  const std::string whole = path.starts_with("/") ? path.str() : joinPath(folder, path);
  const bool isFolder = llvm::sys::fs::is_directory(whole);
  llvm::SmallString<256> real;
  if (llvm::sys::fs::real_path(isFolder ? llvm::StringRef(whole) : parentOf(whole), real))
    return resolvePath(folder, path);
  return isFolder ? real.str().str() : joinPath(real, llvm::sys::path::filename(whole));
}

std::string joinPath(llvm::StringRef folder, llvm::StringRef name) {
  return (folder + (folder.ends_with("/") ? "" : "/") + name).str();
}

llvm::StringRef parentOf(llvm::StringRef path) { return llvm::sys::path::parent_path(path); }

bool isWithin(llvm::StringRef path, llvm::StringRef folder) {
  return path.consume_front(folder.rtrim('/')) && (path.empty() || path.front() == '/');
}

std::pair<unsigned, unsigned> distanceBetween(llvm::StringRef from, llvm::StringRef to) {
  const size_t common =
      std::mismatch(from.begin(), from.end(), to.begin(), to.end()).first - from.begin();
  return {from.drop_front(common).count('/'), to.drop_front(common).count('/')};
}

} // namespace cudalint
