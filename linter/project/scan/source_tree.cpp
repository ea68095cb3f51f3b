#include "project/scan/source_tree.h"

#include "model/file_kind.h"
#include "project/files/text_file.h"
#include "project/files/unsaved_files.h"
#include "project/scan/back_ends.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/Support/xxhash.h>

namespace cudalint {

CUDALINT_STORED(NameSet, sorted)
CUDALINT_STORED(Include, spelled, isAngled, isConditional, guard)
CUDALINT_STORED(Outline, includes, defined, exported, declared, used, macros, kernelMacros,
                qualifiers, cudaSwitches, kernelsAndLaunches, mayHaveSuppressions, usesCuda,
                alwaysUsesCuda, isHip)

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

} // namespace

SourceTree::SourceTree(llvm::StringRef root, std::vector<std::string> paths, const Cache &cache)
    : root(root) {
  llvm::sort(paths);
  paths.erase(llvm::unique(paths), paths.end());
  for (const std::string &path : paths)
    files.push_back({path, kindOf(path)});
  scan(cache);
  headers.emplace(*this);
  link();
  markHipFiles();
  markUsersOfKernelMacros();
}

void SourceTree::scan(const Cache &cache) {
  const std::string key = "outlines " + root;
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
      const std::optional<FileId> header = resolve(include, file.path);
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

/// HIP's names are also a portable way to write CUDA, in a project that nvcc builds.
void SourceTree::markHipFiles() {
  const auto isInHipBackEnd = [&](const File &file) {
    return backEndsNamedIn(fromRoot(file.path)).contains(BackEnd::Hip);
  };
  const bool isBuiltWithNvcc = llvm::any_of(files, [&](const File &file) {
    return (file.kind == FileKind::CudaSource && !isInHipBackEnd(file)) ||
           file.outline.macros.contains(nameId("hipMalloc"));
  });
  for (FileId id = 0; id < size(); ++id)
    if (files[id].outline.isHip && !files[id].isHip)
      for (const FileId includer : reach(id, &File::unconditionalIncluders))
        files[includer].isHip = !isBuiltWithNvcc || isInHipBackEnd(files[includer]);
}

void SourceTree::markUsersOfKernelMacros() {
  for (FileId id = 0; id < size(); ++id)
    if (const NameSet &macros = files[id].outline.kernelMacros; !macros.sorted.empty())
      for (File &file : files)
        file.outline.usesCuda |= file.outline.qualifiers.overlaps(macros);
}

std::optional<FileId> SourceTree::find(llvm::StringRef path) const {
  const auto found =
      llvm::partition_point(files, [&](const File &file) { return file.path < path; });
  if (found == files.end() || found->path != path)
    return std::nullopt;
  return static_cast<FileId>(found - files.begin());
}

llvm::StringRef SourceTree::fromRoot(llvm::StringRef path) const {
  return isWithin(path, root) ? path.substr(root.size()) : path;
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
