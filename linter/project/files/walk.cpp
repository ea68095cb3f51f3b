#include "project/files/walk.h"

#include "project/files/path_pattern.h"
#include "project/files/paths.h"
#include "project/files/project_root.h"
#include "project/files/text_file.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

namespace cudalint {
namespace {

namespace fs = llvm::sys::fs;

using Listing = std::map<std::string, fs::file_type>;

bool hasBuildName(llvm::StringRef name) {
  return name.equals_insensitive("build") || name == "_build" || name == "CMakeFiles" ||
         name == "node_modules" || name.starts_with("cmake-build-");
}

/// A build made among the sources is no reason to skip them.
bool holdsOnlyOutput(const Listing &listing) {
  return listing.contains("pyvenv.cfg") || listing.contains("CACHEDIR.TAG") ||
         listing.contains("meson-private") ||
         (listing.contains("CMakeCache.txt") && !listing.contains("CMakeLists.txt"));
}

class Walker {
public:
  explicit Walker(size_t mostEntries) : entriesLeft(mostEntries) {}

  Walk run(const std::string &folder) {
    if (const std::optional<std::string> gitRoot = findGitRoot(folder)) {
      readIgnoreFile(*gitRoot, ".git/info/exclude");
      readIgnoreFilesAbove(folder, *gitRoot);
    }
    visit(folder, list(folder));
    llvm::sort(walk.files);
    return std::move(walk);
  }

private:
  void readIgnoreFile(llvm::StringRef folder, llvm::StringRef name) {
    PathPatterns &patterns = ignored.emplace_back(folder.str());
    const std::string text = readTextOrNothing(joinPath(folder, name));
    for (const llvm::StringRef line : llvm::split(text, '\n'))
      patterns.add(line);
  }

  void readIgnoreFilesAbove(llvm::StringRef folder, llvm::StringRef gitRoot) {
    if (folder == gitRoot)
      return;
    readIgnoreFilesAbove(parentOf(folder), gitRoot);
    readIgnoreFile(parentOf(folder), ".gitignore");
  }

  bool isIgnored(llvm::StringRef path, bool isFolder) const {
    for (const PathPatterns &patterns : llvm::reverse(ignored))
      if (const std::optional<bool> verdict = patterns.verdict(path, isFolder))
        return *verdict;
    return false;
  }

  Listing list(const std::string &folder) {
    Listing listing;
    std::error_code error;
    for (fs::directory_iterator entry(folder, error, /*follow_symlinks=*/false), end;
         !error && entry != end; entry.increment(error))
      listing.emplace(llvm::sys::path::filename(entry->path()), entry->type());
    if (error)
      walk.unreadableFolders.push_back({folder, error.message()});
    entriesLeft -= std::min(entriesLeft, listing.size());
    return listing;
  }

  void visit(const std::string &folder, const Listing &listing) {
    const bool hasIgnoreFile = listing.contains(".gitignore");
    if (hasIgnoreFile)
      readIgnoreFile(folder, ".gitignore");
    for (const auto &[name, type] : listing) {
      if (name.starts_with('.'))
        continue;
      const std::string path = joinPath(folder, name);
      if (type == fs::file_type::directory_file)
        visitSubfolder(path);
      else if (kindOf(name) != FileKind::Other && !isIgnored(path, /*isFolder=*/false))
        walk.files.push_back(path);
    }
    if (hasIgnoreFile)
      ignored.pop_back();
  }

  void visitSubfolder(const std::string &path) {
    if (entriesLeft == 0 || hasBuildName(llvm::sys::path::filename(path)) ||
        isIgnored(path, /*isFolder=*/true))
      return;
    if (const Listing listing = list(path); !holdsOnlyOutput(listing))
      visit(path, listing);
  }

  size_t entriesLeft;
  std::vector<PathPatterns> ignored;
  Walk walk;
};

} // namespace

Walk walkFolder(const std::string &folder, size_t mostEntries) {
  return Walker(mostEntries).run(folder);
}

} // namespace cudalint
