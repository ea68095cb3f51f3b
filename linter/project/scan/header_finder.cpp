#include "project/scan/header_finder.h"

#include "frontend/compiler/stand_ins.h"
#include "model/words.h"
#include "project/files/text_file.h"
#include "project/scan/back_ends.h"
#include "project/scan/source_tree.h"

#include <llvm/ADT/SetOperations.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Regex.h>

#include <map>

namespace cudalint {
namespace {

bool isToolkitName(llvm::StringRef spelled) {
  return llvm::any_of(toolkitStandIns(),
                      [&](const StandIn &standIn) { return isListed(standIn.replaces, spelled); });
}

/// No build that works has a header of such a name ahead of the real one.
bool isReservedName(llvm::StringRef spelled) {
  static constexpr llvm::StringLiteral standardHeaders =
      "assert.h complex.h ctype.h errno.h fenv.h float.h inttypes.h limits.h locale.h math.h "
      "setjmp.h signal.h stdarg.h stdbool.h stddef.h stdint.h stdio.h stdlib.h string.h time.h "
      "wchar.h wctype.h";
  return isListed(standardHeaders, spelled) ||
         (spelled.starts_with("cu") && isToolkitName(spelled));
}

bool isNamedForHeaders(llvm::StringRef folder) {
  const llvm::StringRef name = llvm::sys::path::filename(folder);
  return name.starts_with_insensitive("inc") || name.equals_insensitive("common");
}

/// Headers serve the code in and under their folder, or beside it if it is an `include`.
bool serves(llvm::StringRef folder, const HeaderQuery &query) {
  const llvm::StringRef home = isNamedForHeaders(folder) ? parentOf(folder) : folder;
  return isWithin(query.includer, home) || isWithin(query.unit, home);
}

/// Whether a build file above `unit` names the folder where it lists include paths.
bool isNamedByBuild(llvm::StringRef folder, llvm::StringRef unit, llvm::StringRef root) {
  for (llvm::StringRef home = parentOf(unit); !home.empty() && isWithin(home, root);
       home = parentOf(home)) {
    if (folder == home || !isWithin(folder, home))
      continue;
    const std::string path = llvm::Regex::escape(folder.substr(home.size()).ltrim('/'));
    const llvm::Regex listed("(include_dir[^)]*[ (\"'/]|-I ?([^ ]*/)?)" + path +
                                 "/?([[:space:])\"']|$)",
                             llvm::Regex::IgnoreCase);
    for (const char *name : {"CMakeLists.txt", "Makefile", "setup.py"})
      if (listed.match(readTextOrNothing(joinPath(home, name))))
        return true;
  }
  return false;
}

enum class Affinity : uint8_t { SameBackEnd, Cuda, Neutral, OtherBackEnd };

} // namespace

HeaderFinder::HeaderFinder(const SourceTree &tree) : tree(tree) {
  for (FileId id = 0; id < tree.size(); ++id)
    byLowerCaseName[llvm::sys::path::filename(tree[id].path).lower()].push_back(id);
  inferIncludeFolders();
}

llvm::ArrayRef<FileId> HeaderFinder::filesNamedLike(llvm::StringRef spelled) const {
  const auto named = byLowerCaseName.find(llvm::sys::path::filename(spelled).lower());
  if (named == byLowerCaseName.end())
    return {};
  return named->second;
}

std::optional<FileId> HeaderFinder::findBeside(llvm::StringRef spelled,
                                               llvm::StringRef includer) const {
  const std::string path = resolvePath(parentOf(includer), spelled);
  if (const std::optional<FileId> exact = tree.find(path))
    return exact;
  for (const FileId id : filesNamedLike(spelled))
    if (llvm::StringRef(path).equals_insensitive(tree[id].path) && tree[id].path != includer)
      return id;
  return std::nullopt;
}

std::vector<HeaderFinder::Match> HeaderFinder::matches(llvm::StringRef spelled,
                                                       llvm::StringRef includer) const {
  const std::string ending = resolvePath("/", spelled);
  std::vector<Match> found;
  for (const FileId id : filesNamedLike(spelled))
    if (const llvm::StringRef path = tree[id].path;
        path.ends_with_insensitive(ending) && path != includer)
      found.push_back({id, path.drop_back(ending.size()), path.ends_with(ending)});
  return found;
}

void HeaderFinder::inferIncludeFolders() {
  for (FileId id = 0; id < tree.size(); ++id) {
    const std::string &path = tree[id].path;
    for (const Include &include : tree[id].outline.includes) {
      if (filesNamedLike(include.spelled).size() != 1 || include.spelled.starts_with('.'))
        continue;
      const std::vector<Match> found = matches(include.spelled, path);
      if (found.empty() || !found[0].hasSameCase || isReservedName(include.spelled) ||
          (!include.isAngled && found[0].folder == parentOf(path)))
        continue;
      IncludeFolder &folder =
          includeFolders.try_emplace(found[0].folder, IncludeFolder{parentOf(path), found[0].file})
              .first->second;
      folder.suppliesSeveral |= folder.firstHeader != found[0].file;
      while (!isWithin(path, folder.scope))
        folder.scope = parentOf(folder.scope);
    }
  }
}

bool HeaderFinder::isOnIncludePath(const Match &match, const HeaderQuery &query) const {
  const auto known = includeFolders.find(match.folder);
  if (known == includeFolders.end())
    return false;
  const IncludeFolder &folder = known->second;
  return (folder.suppliesSeveral || isNamedForHeaders(match.folder)) &&
         (isWithin(query.includer, folder.scope) || isWithin(query.unit, folder.scope));
}

bool HeaderFinder::mayBeMeant(const Match &match, const HeaderQuery &query) const {
  if (query.isOnSystemPath && !match.hasSameCase)
    return false;
  const auto includesLibrarysHeader = [&](const Include &include) {
    return include.isAngled && include.spelled == query.spelled;
  };
  if (query.isAngled && llvm::any_of(tree[match.file].outline.includes, includesLibrarysHeader))
    return false;
  // Brackets suggest a library's header, so the project's must be known to come first.
  const bool needsIncludePath = query.isOnSystemPath
                                    ? query.isAngled || isToolkitName(query.spelled)
                                    : query.isAngled && !match.hasSameCase;
  return !needsIncludePath || isOnIncludePath(match, query) ||
         (!query.isOnSystemPath && isNamedForHeaders(match.folder));
}

/// Lower is likelier.
auto HeaderFinder::rank(const Match &match, const HeaderQuery &query, bool isAnyOnPath) const {
  const SourceTree::File &file = tree[match.file];
  const std::set<BackEnd> its = backEndsNamedIn(tree.fromRoot(parentOf(file.path)));
  const std::set<BackEnd> ours = llvm::set_intersection(
      its,
      backEndsNamedIn((tree.fromRoot(query.includer) + "/" + tree.fromRoot(query.unit)).str()));
  const Affinity affinity = !ours.empty() && ours == its         ? Affinity::SameBackEnd
                            : its.contains(BackEnd::Cuda)        ? Affinity::Cuda
                            : its.empty() && !file.outline.isHip ? Affinity::Neutral
                                                                 : Affinity::OtherBackEnd;
  const bool isOffPath = !isOnIncludePath(match, query);
  // Brackets do not look in the includer's own folder.
  const bool isOnlyBeside = query.isAngled && isOffPath && match.folder == parentOf(query.includer);
  const bool isAnotherPartsOwn = isAnyOnPath && isOffPath && !serves(match.folder, query);
  const auto [up, down] = distanceBetween(query.includer, file.path);
  return std::tuple(!match.hasSameCase, affinity == Affinity::OtherBackEnd, isOnlyBeside,
                    isAnotherPartsOwn, up, distanceBetween(query.unit, file.path).first, affinity,
                    isOffPath, !isNamedForHeaders(match.folder), down);
}

std::optional<FileId> HeaderFinder::find(const HeaderQuery &query) const {
  if (filesNamedLike(query.spelled).empty())
    return std::nullopt;
  if (!query.isAngled || query.spelled.starts_with('.'))
    if (const std::optional<FileId> beside = findBeside(query.spelled, query.includer))
      return beside;
  if (isReservedName(query.spelled))
    return std::nullopt;
  std::vector<Match> found = matches(query.spelled, query.includer);
  std::erase_if(found, [&](const Match &match) { return !mayBeMeant(match, query); });
  if (found.size() <= 1)
    return found.empty() ? std::nullopt : std::optional(found[0].file);
  const bool isAnyOnPath =
      llvm::any_of(found, [&](const Match &match) { return isOnIncludePath(match, query); });
  std::map<decltype(rank(found[0], query, isAnyOnPath)), FileIds> ranked;
  for (const Match &match : found)
    ranked[rank(match, query, isAnyOnPath)].push_back(match.file);
  FileIds &best = ranked.begin()->second;
  const auto isCopy = [&](FileId id) { return tree[id].textHash == tree[best[0]].textHash; };
  if (!llvm::all_of(best, isCopy))
    std::erase_if(best, [&](FileId id) {
      return !isNamedByBuild(std::ranges::find(found, id, &Match::file)->folder, query.unit,
                             tree.rootFolder());
    });
  if (best.empty())
    return std::nullopt;
  return llvm::all_of(best, isCopy) ? std::optional(best[0]) : std::nullopt;
}

} // namespace cudalint
