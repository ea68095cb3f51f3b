#include "project/scan/programs.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/STLExtras.h>

namespace cudalint {
namespace {

NameId mainFunction() { return nameId("main"); }

bool definesMain(const SourceTree::File &file) {
  return file.outline.exported.contains(mainFunction());
}

} // namespace

Programs::Programs(const SourceTree &tree) : tree(tree) {
  for (FileId id = 0; id < tree.size(); ++id)
    if (isSource(tree[id].kind) && definesMain(tree[id]))
      for (llvm::StringRef folder = parentOf(tree[id].path); !folder.empty();
           folder = parentOf(folder))
        foldersAboveMain.insert(folder);
}

bool Programs::isUnit(FileId id) const {
  const SourceTree::File &file = tree[id];
  if (!isSource(file.kind) || file.isHip || !file.problem.empty())
    return false;
  // A test that includes a program brings its own `main`, and so hides the program's.
  return llvm::all_of(file.includers, [&](FileId includer) {
    return tree[includer].isHip || (definesMain(file) && definesMain(tree[includer]));
  });
}

bool Programs::isHip(FileId id) const {
  const auto isHipFile = [&](FileId file) { return tree[file].isHip; };
  const auto isOtherUnit = [&](FileId file) { return file != id && isUnit(file); };
  const FileIds includers = tree.withIncluders(id);
  return tree[id].isHip || (!definesMain(tree[id]) && llvm::any_of(includers, isHipFile) &&
                            llvm::none_of(includers, isOtherUnit));
}

bool Programs::usesCuda(FileId id) const {
  const auto hasOwnCuda = [&](FileId file) {
    return isCuda(tree[file].kind) || tree[file].outline.usesCuda;
  };
  if (!isSource(tree[id].kind))
    return hasOwnCuda(id);
  const NameSet &used = tree[id].outline.used;
  const auto bringsCuda = [&](FileId header) {
    const Outline &outline = tree[header].outline;
    return outline.alwaysUsesCuda && !tree[header].isHip &&
           (used.overlaps(outline.defined) || used.overlaps(outline.macros));
  };
  const auto isDefinedInCuda = [&](NameId name) {
    return llvm::any_of(exporters(name), hasOwnCuda) && closureHas(id, &Outline::declared, name) &&
           !tree[id].outline.defined.contains(name) &&
           llvm::any_of(defining(id, name), [&](FileId unit) { return isCuda(tree[unit].kind); });
  };
  return hasOwnCuda(id) || llvm::any_of(closure(id), bringsCuda) ||
         llvm::any_of(used.sorted, isDefinedInCuda);
}

FileIds Programs::unitsIncluding(FileId id) const {
  std::vector<std::tuple<bool, ptrdiff_t, std::pair<unsigned, unsigned>, FileId>> ranked;
  for (const FileId unit : tree.withIncluders(id)) {
    if (unit == id || !isUnit(unit))
      continue;
    const ptrdiff_t unused = llvm::count_if(tree[id].outline.defined.sorted, [&](NameId name) {
      return !tree[unit].outline.used.contains(name);
    });
    ranked.emplace_back(!usesCuda(unit), unused, distanceBetween(tree[id].path, tree[unit].path),
                        unit);
  }
  llvm::sort(ranked);
  FileIds units;
  for (const auto &row : ranked)
    units.push_back(std::get<3>(row));
  return units;
}

FileIds Programs::defining(FileId from, NameId name) const {
  std::map<Rank, FileIds> ranked;
  for (const FileId file : exporters(name)) {
    if (llvm::binary_search(closure(from), file))
      continue;
    // A file that several units include is still one definition.
    std::optional<std::pair<Rank, FileId>> best;
    for (const FileId unit : tree.withIncluders(file)) {
      if (!isUnit(unit) || !mayLink(from, unit, name))
        continue;
      const std::pair candidate(rank(from, unit, name), unit);
      best = std::min(best.value_or(candidate), candidate);
    }
    if (best && !llvm::is_contained(ranked[best->first], best->second))
      ranked[best->first].push_back(best->second);
  }
  return ranked.empty() ? FileIds() : ranked.begin()->second;
}

FileIds Programs::mentioning(FileId from, NameId name) const {
  std::vector<std::pair<Rank, FileId>> ranked;
  llvm::DenseSet<FileId> seen{from};
  for (FileId file = 0; file < tree.size(); ++file) {
    // A use in a file that `from` includes is one that it sees for itself.
    if (!tree[file].outline.used.contains(name) || llvm::binary_search(closure(from), file))
      continue;
    for (const FileId unit : tree.withIncluders(file))
      if (seen.insert(unit).second && isUnit(unit) && callsInto(unit, from, name))
        ranked.emplace_back(rank(from, unit, name), unit);
  }
  llvm::sort(ranked);
  const auto units = llvm::make_second_range(ranked);
  return {units.begin(), units.end()};
}

bool Programs::hasMain(FileId id) const {
  return closureHas(id, &Outline::defined, mainFunction());
}

FileIds Programs::programsCalling(FileId id) const {
  constexpr size_t mostCallers = 2;
  FileIds callers;
  const NameSet &exported = tree[id].outline.exported;
  if (definesMain(tree[id]) || !isCuda(tree[id].kind))
    return callers;
  for (const FileId caller : exporters(mainFunction()))
    if (callers.size() < mostCallers && isUnit(caller) &&
        llvm::any_of(exported.sorted, [&](NameId name) {
          return tree[caller].outline.used.contains(name) && callsInto(caller, id, name);
        }))
      callers.push_back(caller);
  return callers;
}

const FileIds &Programs::closure(FileId id) const {
  const auto [entry, isNew] = closures.try_emplace(id);
  if (isNew)
    entry->second = tree.withIncludes(id);
  return entry->second;
}

bool Programs::closureHas(FileId id, NameSet Outline::*names, NameId name) const {
  return llvm::any_of(closure(id),
                      [&](FileId file) { return (tree[file].outline.*names).contains(name); });
}

bool Programs::shareFileWith(FileId a, FileId b, NameSet Outline::*names, NameId name) const {
  return llvm::any_of(closure(a), [&](FileId file) {
    return (tree[file].outline.*names).contains(name) && llvm::binary_search(closure(b), file);
  });
}

llvm::ArrayRef<FileId> Programs::exporters(NameId name) const {
  if (exportedNames.empty()) {
    std::vector<std::pair<NameId, FileId>> pairs;
    for (FileId id = 0; id < tree.size(); ++id)
      for (const NameId exported : tree[id].outline.exported.sorted)
        pairs.emplace_back(exported, id);
    llvm::sort(pairs);
    llvm::append_range(exportedNames, llvm::make_first_range(pairs));
    llvm::append_range(exportingFiles, llvm::make_second_range(pairs));
  }
  const auto named = std::ranges::equal_range(exportedNames, name);
  return llvm::ArrayRef(exportingFiles).slice(named.begin() - exportedNames.begin(), named.size());
}

/// The nearest folder around a file that has a `main` somewhere under it.
llvm::StringRef Programs::home(FileId id) const {
  llvm::StringRef folder = parentOf(tree[id].path);
  while (!folder.empty() && !foldersAboveMain.contains(folder))
    folder = parentOf(folder);
  return folder;
}

bool Programs::mayLink(FileId a, FileId b, NameId name) const {
  if (a == b || (closureHas(a, &Outline::exported, mainFunction()) &&
                 closureHas(b, &Outline::exported, mainFunction())))
    return false;
  return isWithin(home(a), home(b)) || isWithin(home(b), home(a)) ||
         shareFileWith(a, b, &Outline::declared, name);
}

Programs::Rank Programs::rank(FileId caller, FileId definer, NameId name) const {
  return {!shareFileWith(caller, definer, &Outline::declared, name),
          distanceBetween(tree[caller].path, tree[definer].path)};
}

bool Programs::callsInto(FileId caller, FileId definer, NameId name) const {
  if (!mayLink(caller, definer, name))
    return false;
  if (shareFileWith(caller, definer, &Outline::defined, name))
    return true;
  // It may be a wrapper, in a header that only the callers include.
  if (closureHas(caller, &Outline::defined, name))
    return shareFileWith(caller, definer, &Outline::declared, name) ||
           !(closureHas(definer, &Outline::defined, name) ||
             closureHas(definer, &Outline::declared, name));
  if (!closureHas(caller, &Outline::declared, name))
    return false;
  const FileIds likeliest = defining(caller, name);
  return likeliest.empty() || rank(caller, definer, name) <= rank(caller, likeliest[0], name);
}

} // namespace cudalint
