#include "project/files/walk.h"

#include "model/file_kind.h"
#include "project/files/path_pattern.h"
#include "project/files/paths.h"
#include "project/files/project_root.h"
#include "project/files/text_file.h"
#include "project/files/tracked_files.h"
#include "report/repro/repro_seal.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

namespace cudalint {
namespace {

namespace fs = llvm::sys::fs;

using Listing = std::map<std::string, fs::file_type>;

constexpr const char *hidden = "with a hidden name";
constexpr const char *ignoredByGit = "that git ignores";
constexpr const char *built = "of build output";

bool isNamedForOutput(llvm::StringRef name) {
  return name == "CMakeFiles" || name == "node_modules" || name.starts_with("cmake-build-");
}

bool isNamedBuild(llvm::StringRef name) {
  return name.equals_insensitive("build") || name == "_build";
}

/// A build made among the sources is no reason to skip them.
bool holdsOnlyOutput(const Listing &listing) {
  return listing.contains("pyvenv.cfg") || listing.contains("CACHEDIR.TAG") ||
         listing.contains("meson-private") ||
         (listing.contains("CMakeCache.txt") && !listing.contains("CMakeLists.txt"));
}

class Walker {
public:
  Walker(llvm::StringRef root, size_t mostEntries) : root(root), entriesLeft(mostEntries) {}

  Walk run(const std::string &folder) {
    start = folder;
    if (const std::optional<std::string> gitRoot = findGitRoot(folder)) {
      repository.root = *gitRoot;
      readIgnoreFile(*gitRoot, ".git/info/exclude");
      readIgnoreFilesAbove(folder, *gitRoot);
    }
    visit(folder, list(folder), /*isInIgnored=*/false);
    llvm::sort(walk.files);
    return std::move(walk);
  }

private:
  /// The one around the folder that is being visited.
  struct Repository {
    std::string root;
    std::optional<TrackedFiles> tracked; ///< Read when it is first needed.
  };

  bool isTracked(llvm::StringRef path, bool isFolder) {
    if (repository.root.empty())
      return false;
    const TrackedFiles &tracked =
        repository.tracked ? *repository.tracked : repository.tracked.emplace(repository.root);
    return isFolder ? tracked.containsAnyUnder(path) : tracked.contains(path);
  }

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

  void visit(const std::string &folder, const Listing &listing, bool isInIgnored) {
    const bool hasIgnoreFile = listing.contains(".gitignore");
    if (hasIgnoreFile)
      readIgnoreFile(folder, ".gitignore");
    std::optional<Repository> outer;
    if (listing.contains(".git") && folder != repository.root)
      outer = std::exchange(repository, {folder});
    // Deeper in a tree, `build` is as likely to hold the sources that build something.
    const bool isWhereBuildsGo = folder == root || listing.contains("setup.py");
    for (const auto &[name, type] : listing) {
      const std::string path = joinPath(folder, name);
      if (type == fs::file_type::directory_file)
        visitSubfolder(path, isInIgnored, isWhereBuildsGo && isNamedBuild(name));
      else if (type == fs::file_type::symlink_file && fs::is_directory(path))
        passLink(path);
      else
        visitFile(path, name, isInIgnored);
    }
    if (outer)
      repository = std::move(*outer);
    if (hasIgnoreFile)
      ignored.pop_back();
  }

  void visitFile(const std::string &path, llvm::StringRef name, bool isInIgnored) {
    if (name.ends_with(".hip"))
      walk.omissions.push_back({path, "written for HIP"});
    else if (kindOf(name) == FileKind::Other)
      return;
    else if (name.ends_with(reproEnding) && startsLikeRepro(readTextOrNothing(path)))
      walk.omissions.push_back({path, "written by --repro"});
    else if (name.starts_with('.'))
      walk.omissions.push_back({path, hidden});
    else if ((isInIgnored || isIgnored(path, /*isFolder=*/false)) &&
             !isTracked(path, /*isFolder=*/false))
      walk.omissions.push_back({path, ignoredByGit});
    else
      walk.files.push_back(path);
  }

  void visitSubfolder(const std::string &path, bool isInIgnored, bool isLikelyBuilt) {
    const llvm::StringRef name = llvm::sys::path::filename(path);
    if (entriesLeft == 0 || name == ".git")
      return;
    isInIgnored = isInIgnored || isIgnored(path, /*isFolder=*/true);
    if (name.starts_with('.') || isNamedForOutput(name))
      omitFolder(path, name.starts_with('.') ? hidden : built);
    else if ((isInIgnored || isLikelyBuilt) && !isTracked(path, /*isFolder=*/true))
      omitFolder(path, isInIgnored ? ignoredByGit : built);
    else if (const Listing listing = list(path); holdsOnlyOutput(listing))
      omitFolder(path, built);
    else
      visit(path, listing, isInIgnored);
  }

  /// What a link leads to may be walked under its own name.
  void passLink(const std::string &path) {
    if (!isWithin(canonicalPath("/", path), start))
      omitFolder(path, "behind a link");
  }

  void omitFolder(const std::string &path, const char *reason) {
    walk.omissions.push_back({path, reason, /*isFolder=*/true});
  }

  llvm::StringRef root;
  llvm::StringRef start;
  size_t entriesLeft;
  std::vector<PathPatterns> ignored;
  Repository repository;
  Walk walk;
};

} // namespace

Walk walkFolder(const std::string &folder, llvm::StringRef root, size_t mostEntries) {
  return Walker(root, mostEntries).run(folder);
}

bool mayHoldSources(const std::string &folder) {
  unsigned entriesLeft = 1000;
  std::error_code error;
  for (fs::recursive_directory_iterator entry(folder, error, /*follow_symlinks=*/false), end;
       !error && entry != end; entry.increment(error))
    if (kindOf(entry->path()) != FileKind::Other || --entriesLeft == 0)
      return true;
  return static_cast<bool>(error);
}

} // namespace cudalint
