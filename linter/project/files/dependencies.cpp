#include "project/files/dependencies.h"

#include "model/words.h"
#include "project/files/paths.h"
#include "project/files/text_file.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

namespace cudalint {
namespace {

bool isNamedForDependencies(llvm::StringRef folder) {
  static constexpr llvm::StringLiteral names =
      "3rdparty dependencies deps distpackages extern external externals sitepackages submodules "
      "subprojects thirdparty vendor vendored";
  std::string name = llvm::sys::path::filename(folder).lower();
  std::erase_if(name, [](char byte) { return byte == '_' || byte == '-'; });
  return isListed(names, name);
}

/// An unpacked archive has this list, though its submodules have no `.git`.
std::vector<std::string> submodulesOf(llvm::StringRef root) {
  std::vector<std::string> folders;
  const std::string list = readTextOrNothing(joinPath(root, ".gitmodules"));
  for (const llvm::StringRef line : llvm::split(list, '\n'))
    if (const auto [key, value] = line.split('='); key.trim() == "path")
      folders.push_back(resolvePath(root, value.trim().trim('"')));
  return folders;
}

bool hasGit(llvm::StringRef folder) { return llvm::sys::fs::exists(joinPath(folder, ".git")); }

bool isInstallation(llvm::StringRef folder) {
  return llvm::is_contained({"/opt", "/usr", "/usr/include", "/usr/local"}, folder) ||
         llvm::sys::fs::exists(joinPath(folder, "conda-meta"));
}

} // namespace

Dependencies::Dependencies(llvm::StringRef root, std::vector<std::string> named)
    : root(root), named(std::move(named)), submodules(submodulesOf(root)),
      isRepository(hasGit(root)) {}

llvm::StringRef Dependencies::around(llvm::StringRef file) const {
  const auto [entry, isNew] = byFolder.try_emplace(parentOf(file));
  if (isNew && !file.empty()) {
    // A build may spell the project's own path through a link.
    const std::string folder = canonicalPath("/", parentOf(file));
    const llvm::StringRef dependency = innermostAt(folder);
    if (llvm::none_of(named, [&](llvm::StringRef path) { return isWithin(path, dependency); }))
      entry->second = dependency;
  }
  return entry->second;
}

llvm::StringRef Dependencies::innermostAt(llvm::StringRef folder) const {
  // A submodule in `third_party` is a part of it, so that naming that folder names both.
  for (; !folder.empty() && !isWithin(root, folder); folder = parentOf(folder))
    if (const llvm::StringRef above = parentOf(folder);
        isDependency(folder) && (isWithin(root, above) || !isNamedForDependencies(above)))
      return folder;
  return "";
}

bool Dependencies::isDependency(llvm::StringRef folder) const {
  return isNamedForDependencies(folder) || llvm::is_contained(submodules, folder) ||
         (isRepository && hasGit(folder)) || (!isWithin(folder, root) && isInstallation(folder));
}

} // namespace cudalint
