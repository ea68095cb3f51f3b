#include "project/scan/discovery.h"

#include "project/files/project_root.h"
#include "project/files/walk.h"
#include "project/scan/includers.h"

#include <llvm/Support/FileSystem.h>

namespace cudalint {
namespace {

namespace fs = llvm::sys::fs;

/// How much of a project is searched beyond the paths that were given.
constexpr size_t mostEntriesSearched = 200'000;

/// The paths that lie in one project.
struct Request {
  std::map<std::string, bool> files; ///< True for one that the user named.
  bool hasWalkedRoot = false;
};

/// `passedOver` starts with the paths that the user named, which are checked after all.
void reportOmissions(llvm::ArrayRef<Omission> omissions, std::set<std::string> passedOver,
                     Report &report) {
  for (const auto &[path, reason, isFolder] : omissions)
    if (passedOver.insert(path).second && (!isFolder || mayHoldSources(path)))
      (isFolder ? report.skippedFolders : report.skipped)[reason].push_back(path);
}

std::map<std::string, Request> groupByRoot(llvm::ArrayRef<std::string> named,
                                           llvm::StringRef currentFolder, Report &report) {
  std::map<std::string, Request> requests;
  std::vector<Omission> omissions;
  for (const std::string &path : named) {
    const bool isFolder = fs::is_directory(path);
    const std::string root =
        findProjectRoot(isFolder ? llvm::StringRef(path) : parentOf(path), currentFolder);
    Request &request = requests[root];
    if (!isFolder) {
      request.files[path] = true;
      continue;
    }
    request.hasWalkedRoot |= path == root;
    const Walk walk = walkFolder(path, root);
    for (const std::string &file : walk.files)
      request.files.try_emplace(file, false);
    llvm::append_range(report.failures, walk.unreadableFolders);
    llvm::append_range(omissions, walk.omissions);
  }
  reportOmissions(omissions, {named.begin(), named.end()}, report);
  return requests;
}

std::vector<std::string> filesOfProject(const std::string &root, const Request &request) {
  std::vector<std::string> files;
  if (!request.hasWalkedRoot)
    files = walkFolder(root, root, isSharedFolder(root) ? 0 : mostEntriesSearched).files;
  llvm::append_range(files, llvm::make_first_range(request.files));
  return files;
}

class Selector {
public:
  Selector(const Selection &selection, const Request &request, Report &report)
      : project(*selection.project), dependencies(selection.dependencies), request(request),
        report(report) {}

  bool accepts(FileId id, bool wasNamed, const FileIds &reached) {
    const SourceTree::File &file = project.tree[id];
    const bool isWorthMention = wasNamed || file.kind != FileKind::Header || file.outline.usesCuda;
    const auto isChecked = [&](FileId other) {
      return !project.configuration.settingsFor(project.tree[other].path).isExcluded;
    };
    // Nothing is reported in an excluded header, but it may break the files that include it.
    if (!isChecked(id) && llvm::none_of(reached, isChecked))
      return isWorthMention && skip(file, "excluded by the settings");
    if (const llvm::StringRef dependency = dependencies.around(file.path); !dependency.empty())
      return isWorthMention && skipDependency(dependency);
    if (!file.problem.empty())
      return isWorthMention ? fail(file, file.problem) : skip(file, "that could not be read");
    if (isLinkToRequestedFile(file.path))
      return false;
    if (!isCudaFile(id, reached)) {
      if (file.kind == FileKind::Other)
        return fail(file,
                    "its name is not that of a CUDA, C or C++ file ('-- -x cu' overrules it)");
      return isWorthMention && skip(file, file.isHip ? "written for HIP" : "without CUDA");
    }
    return !project.programs.isHip(id) || skip(file, "written for HIP");
  }

private:
  bool skip(const SourceTree::File &file, const char *reason) {
    report.skipped[reason].push_back(file.path);
    return false;
  }

  bool skipDependency(llvm::StringRef folder) {
    std::vector<std::string> &folders = report.skippedFolders["of dependencies"];
    if (llvm::none_of(folders, [&](llvm::StringRef other) { return isWithin(folder, other); }))
      folders.push_back(folder.str());
    return false;
  }

  bool fail(const SourceTree::File &file, const std::string &cause) {
    report.failures.push_back({file.path, cause});
    return false;
  }

  bool isLinkToRequestedFile(const std::string &path) const {
    llvm::SmallString<256> target;
    return fs::is_symlink_file(path) && !fs::real_path(path, target) &&
           request.files.contains(target.str().str());
  }

  /// A header of constants has no CUDA of its own, but one who names it wants it checked.
  bool isCudaFile(FileId id, const FileIds &reached) const {
    const SourceTree::File &file = project.tree[id];
    const auto usesCuda = [&](FileId other) { return project.programs.usesCuda(other); };
    if (file.kind != FileKind::Other && usesCuda(id))
      return true;
    if (reached.size() > 1 && llvm::any_of(reached, usesCuda))
      return true;
    return file.kind != FileKind::Header && project.configuration.compilesAsCuda(file.path);
  }

  const Project &project;
  const Dependencies &dependencies;
  const Request &request;
  Report &report;
};

} // namespace

std::vector<Selection> discover(llvm::ArrayRef<std::string> paths, llvm::StringRef currentFolder,
                                Configuration &configuration, const Cache &cache, Report &report,
                                const std::set<std::string> &changed) {
  std::vector<std::string> named;
  for (const std::string &given : paths)
    named.push_back(canonicalPath(currentFolder, given));
  std::vector<Selection> selections;
  for (const auto &[root, request] : groupByRoot(named, currentFolder, report)) {
    Selection &selection = selections.emplace_back(
        std::make_unique<Project>(root, filesOfProject(root, request), configuration, cache),
        Dependencies(root, named));
    const SourceTree &tree = selection.project->tree;
    Selector selector(selection, request, report);
    Includers includers(*selection.project);
    for (const auto &[path, wasNamed] : request.files) {
      const FileId id = *tree.find(path);
      const bool standsForOthers =
          (wasNamed || changed.contains(path)) && !selection.project->programs.isUnit(id);
      const FileIds reached = standsForOthers ? includers.of(id) : FileIds();
      if (!selector.accepts(id, wasNamed, reached))
        continue;
      selection.files.push_back(id);
      if (standsForOthers)
        selection.includers[id] = reached;
    }
  }
  return selections;
}

} // namespace cudalint
