#include "project/scan/source_tree.h"

#include "project/files/stamp.h"
#include "project/files/text_file.h"
#include "project/files/unsaved_files.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/xxhash.h>

namespace cudalint {

CUDALINT_STORED(NameSet, sorted)
CUDALINT_STORED(Include, spelled, isConditional, guard)
CUDALINT_STORED(Outline, includes, defined, exported, declared, used, macros, kernelsAndLaunches,
                usesCuda, alwaysUsesCuda, isHip)

namespace {

struct Scan {
  Stamp stamp; ///< Empty if the file must be read again.
  uint64_t textHash = 0;
  Outline outline;
};
CUDALINT_STORED(Scan, stamp, textHash, outline)

using Scans = std::map<std::string, Scan>;

llvm::Expected<Scan> scanFile(const std::string &path, const Stamp &stamp) {
  const auto began = std::chrono::system_clock::now();
  llvm::Expected<std::string> text = readText(path);
  if (!text)
    return text.takeError();
  return Scan{stamp.isSettled(began) ? stamp : Stamp(), llvm::xxh3_64bits(*text), outlineOf(*text)};
}

bool isInIncludeFolder(llvm::StringRef path, llvm::StringRef ending) {
  const llvm::StringRef folder = llvm::sys::path::filename(path.drop_back(ending.size()));
  return folder.starts_with_insensitive("inc") || folder.equals_insensitive("common");
}

} // namespace

SourceTree::SourceTree(llvm::StringRef root, std::vector<std::string> paths, const Cache &cache) {
  llvm::sort(paths);
  paths.erase(llvm::unique(paths), paths.end());
  for (const std::string &path : paths) {
    byName[llvm::sys::path::filename(path)].push_back(size());
    files.push_back({path, kindOf(path)});
  }
  scan(root, cache);
  link();
  markHipFiles();
}

void SourceTree::scan(llvm::StringRef root, const Cache &cache) {
  const std::string key = "outlines " + root.str();
  Scans earlier = decode<Scans>(cache.load(key).value_or("")).value_or(Scans());
  Scans current;
  bool hasChanged = false;
  for (File &file : files) {
    const Stamp stamp = stampOf(file.path);
    if (auto known = earlier.extract(file.path);
        known && known.mapped().stamp == stamp && stamp != Stamp()) {
      current.insert(current.end(), std::move(known));
    } else if (llvm::Expected<Scan> fresh = scanFile(file.path, stamp)) {
      current.emplace(file.path, std::move(*fresh));
      hasChanged |= !UnsavedFiles::find(file.path);
    } else {
      file.problem = llvm::toString(fresh.takeError());
    }
  }
  if (hasChanged && cache.isEnabled())
    cache.store(key, encode(current));
  for (File &file : files) {
    Scan &scan = current[file.path];
    file.textHash = scan.textHash;
    file.outline = std::move(scan.outline);
  }
}

void SourceTree::link() {
  for (FileId id = 0; id < size(); ++id) {
    File &file = files[id];
    for (const Include &include : file.outline.includes) {
      const std::optional<FileId> header = resolve(include.spelled, file.path);
      if (!header || *header == id)
        continue;
      file.includes.push_back(*header);
      files[*header].includers.push_back(id);
      if (!include.isConditional)
        files[*header].unconditionalIncluders.push_back(id);
    }
    llvm::sort(file.includes);
  }
}

void SourceTree::markHipFiles() {
  for (FileId id = 0; id < size(); ++id)
    if (files[id].outline.isHip && !files[id].isHip)
      for (const FileId includer : reach(id, &File::unconditionalIncluders))
        files[includer].isHip = true;
}

std::optional<FileId> SourceTree::find(llvm::StringRef path) const {
  const auto found =
      llvm::partition_point(files, [&](const File &file) { return file.path < path; });
  if (found == files.end() || found->path != path)
    return std::nullopt;
  return static_cast<FileId>(found - files.begin());
}

std::optional<FileId> SourceTree::resolve(llvm::StringRef spelled, llvm::StringRef includer) const {
  if (!byName.contains(llvm::sys::path::filename(spelled)))
    return std::nullopt;
  const std::optional<FileId> beside = find(resolvePath(parentOf(includer), spelled));
  return beside ? beside : findHeader(spelled, includer);
}

std::optional<FileId> SourceTree::findHeader(llvm::StringRef spelled,
                                             llvm::StringRef includer) const {
  const auto named = byName.find(llvm::sys::path::filename(spelled));
  if (named == byName.end())
    return std::nullopt;
  const std::string ending = resolvePath("/", spelled);
  std::map<std::tuple<unsigned, bool, unsigned>, FileIds> ranked;
  for (const FileId id : named->second) {
    const llvm::StringRef path = files[id].path;
    if (!path.ends_with(ending) || path == includer)
      continue;
    const auto [up, down] = distanceBetween(includer, path);
    ranked[{up, !isInIncludeFolder(path, ending), down}].push_back(id);
  }
  if (ranked.empty())
    return std::nullopt;
  const FileIds &nearest = ranked.begin()->second;
  const auto isCopy = [&](FileId id) { return files[id].textHash == files[nearest[0]].textHash; };
  return llvm::all_of(nearest, isCopy) ? std::optional(nearest[0]) : std::nullopt;
}

FileIds SourceTree::reach(FileId start, FileIds File::*edges) const {
  FileIds reached{start};
  llvm::DenseSet<FileId> seen{start};
  for (size_t next = 0; next < reached.size(); ++next)
    for (const FileId id : files[reached[next]].*edges)
      if (seen.insert(id).second)
        reached.push_back(id);
  llvm::sort(reached);
  return reached;
}

} // namespace cudalint
