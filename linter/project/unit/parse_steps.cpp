#include "project/unit/parse_steps.h"

#include "project/cache/parse_key.h"
#include "project/files/unsaved_files.h"
#include "project/scan/hidden_cuda.h"

namespace cudalint {

std::map<std::string, std::string> unsavedFilesFor(const Project &project, FileId file) {
  std::map<std::string, std::string> texts;
  for (const UnsavedFiles::File &unsaved : UnsavedFiles::all()) {
    const std::optional<FileId> id = project.tree.find(unsaved.path);
    if (!id || !project.programs.isUnit(*id) ||
        llvm::binary_search(project.tree.withIncludes(file), *id))
      texts[unsaved.path] = unsaved.text;
  }
  return texts;
}

std::vector<std::string> pathsOutsideCache(const PathLog &log, const Cache &cache) {
  std::vector<std::string> paths;
  llvm::copy_if(log.paths, std::back_inserter(paths), [&](const std::string &path) {
    return !cache.isEnabled() || !isWithin(path, cache.folder());
  });
  return paths;
}

ParseRequest requestFor(const Project &project, FileId file, std::set<Inquiry> &asked) {
  ParseRequest request;
  request.path = project.tree[file].path;
  Settings settings = project.configuration.parseSettingsFor(request.path);
  request.flags = std::move(settings.flags);
  request.architecture = settings.options.architecture;
  request.cudaPath = settings.cudaPath;
  request.unsavedFiles = unsavedFilesFor(project, file);
  request.cacheDirectory = project.cache.folderForHeaders();
  request.likelyHeaders = likelyHeaders(project.tree, file);
  request.findHeader = [&project, &asked](const HeaderQuery &query) {
    const Inquiry question{.header = query};
    asked.insert(question);
    const FileIds found = question.ask(project);
    return found.empty() ? std::nullopt : std::optional(project.tree[found[0]].path);
  };
  request.ownsHeader = [&project, &asked, file](llvm::StringRef header) {
    const FileIds owners = asked.insert({Inquiry::Kind::Owning, header.str()}).first->ask(project);
    return owners.empty() || llvm::is_contained(owners, file);
  };
  return request;
}

void addDefines(std::vector<std::string> &flags, llvm::ArrayRef<std::string> macros) {
  for (const std::string &macro : macros)
    flags.push_back("-D" + macro);
}

llvm::Error parseOnce(const SourceTree &tree, FileId file, ParseRequest &request,
                      ParsedFile &parsed) {
  const auto macros = macrosOfCudaBuild(tree, file, request.flags);
  addDefines(request.flags, macros);
  llvm::append_range(parsed.assumedMacros, macros);
  return parseFile(request).moveInto(parsed.result);
}

void revealHiddenCuda(const SourceTree &tree, FileId file, ParseRequest &request,
                      ParsedFile &parsed) {
  constexpr size_t mostAssumed = 3;
  while (parsed.assumedMacros.size() < mostAssumed) {
    const std::optional<std::string> macro =
        macroWorthTrying(parsed.result, tree[file].outline, request.flags);
    if (!macro)
      break;
    request.flags.push_back("-D" + *macro);
    request.integerTypes = parsed.result.integerTypes;
    std::optional<ParseResult> retried = llvm::expectedToOptional(parseFile(request));
    if (!retried || !revealsMost(parsed.result, *retried))
      break;
    parsed.result = std::move(*retried);
    parsed.assumedMacros.push_back(*macro);
  }
}

} // namespace cudalint
