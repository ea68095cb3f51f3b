#include "project/scan/includers.h"

#include <llvm/Support/FileSystem.h>

namespace cudalint {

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
