#include "project/scan/includers.h"

#include "model/file_kind.h"
#include "project/files/text_file.h"

#include <llvm/Support/FileSystem.h>

namespace cudalint {

namespace {

/// The tree has no file with a name such as `table.def`, nor its includes.
FileIds includedThroughOtherFiles(const SourceTree &tree, FileId file) {
  FileIds headers;
  std::set<std::string> seen;
  const auto follow = [&](const auto &self, const Outline &outline,
                          const std::string &path) -> void {
    for (const Include &include : outline.includes) {
      if (kindOf(include.spelled) != FileKind::Other ||
          !llvm::StringRef(include.spelled).contains('.')) {
        if (const auto header =
                path == tree[file].path ? std::nullopt : tree.resolve(include, path))
          headers.push_back(*header);
        continue;
      }
      for (const llvm::StringRef folder : {parentOf(path), llvm::StringRef(tree.rootFolder())})
        if (const std::string other = resolvePath(folder, include.spelled);
            llvm::sys::fs::is_regular_file(other) && seen.insert(other).second)
          if (const std::optional<std::string> text = llvm::expectedToOptional(readText(other)))
            self(self, outlineOf(*text), other);
    }
  };
  follow(follow, tree[file].outline, tree[file].path);
  return headers;
}

} // namespace

FileIds Includers::of(FileId header) {
  const std::map<FileId, FileIds> &edges =
      hiddenEdges ? *hiddenEdges : hiddenEdges.emplace(findHiddenEdges());
  std::set<FileId> reached;
  for (FileIds pending{header}; !pending.empty();) {
    const FileId start = pending.back();
    pending.pop_back();
    for (const FileId file : project.tree.withIncluders(start))
      if (const auto more = edges.find(file); reached.insert(file).second && more != edges.end())
        llvm::append_range(pending, more->second);
  }
  return {reached.begin(), reached.end()};
}

std::map<FileId, FileIds> Includers::findHiddenEdges() const {
  const SourceTree &tree = project.tree;
  std::map<FileId, FileIds> edges;
  const auto addEdge = [&](const std::string &path, FileId to) {
    if (llvm::SmallString<256> real; !llvm::sys::fs::real_path(path, real))
      if (const std::optional<FileId> from = tree.find(real))
        edges[*from].push_back(to);
  };
  for (FileId file = 0; file < tree.size(); ++file) {
    if (llvm::sys::fs::is_symlink_file(tree[file].path))
      addEdge(tree[file].path, file);
    for (const FileId header : includedThroughOtherFiles(tree, file))
      edges[header].push_back(file);
    if (!isSource(tree[file].kind))
      continue;
    const std::vector<std::string> flags =
        project.configuration.parseSettingsFor(tree[file].path).flags;
    for (size_t index = 1; index < flags.size(); ++index)
      if (flags[index - 1] == "-include")
        addEdge(flags[index], file);
  }
  return edges;
}

} // namespace cudalint
