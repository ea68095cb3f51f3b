#include "project/files/project_root.h"

#include "project/files/paths.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SmallString.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

#include <array>

namespace cudalint {
namespace {

namespace fs = llvm::sys::fs;

constexpr unsigned mostStepsUp = 4;

std::optional<std::string> nearestHolding(llvm::StringRef folder, llvm::StringRef name) {
  for (; !folder.empty() && !isSharedFolder(folder); folder = parentOf(folder))
    if (fs::exists(joinPath(folder, name)))
      return folder.str();
  return std::nullopt;
}

bool looksLikeProject(llvm::StringRef folder) {
  static constexpr std::array signs{"CMakeLists.txt", "Makefile", "meson.build", "pyproject.toml",
                                    "setup.py",       "include",  "common",      "Common"};
  return llvm::any_of(signs, [&](const char *sign) { return fs::exists(joinPath(folder, sign)); });
}

} // namespace

std::optional<std::string> findGitRoot(llvm::StringRef folder) {
  return nearestHolding(folder, ".git");
}

bool isSharedFolder(llvm::StringRef folder) {
  static constexpr std::array systemFolders{"/",     "/usr", "/usr/local", "/usr/src", "/opt",
                                            "/home", "/mnt", "/var",       "/Users"};
  llvm::SmallString<128> home;
  if (llvm::is_contained(systemFolders, folder) ||
      (llvm::sys::path::home_directory(home) && isWithin(canonicalPath("/", home), folder)))
    return true;
  const llvm::ErrorOr<fs::perms> permissions = fs::getPermissions(folder);
  return permissions && (*permissions & fs::sticky_bit);
}

std::string findProjectRoot(llvm::StringRef folder, llvm::StringRef currentFolder) {
  if (std::optional<std::string> root = findGitRoot(folder))
    return std::move(*root);
  if (std::optional<std::string> root = nearestHolding(folder, settingsFileName))
    return std::move(*root);
  llvm::StringRef root = folder;
  llvm::StringRef above = parentOf(folder);
  for (unsigned steps = 1; !above.empty() && !isSharedFolder(above); ++steps) {
    if (above == currentFolder || (steps <= mostStepsUp && looksLikeProject(above)))
      root = above;
    above = parentOf(above);
  }
  return root.str();
}

} // namespace cudalint
