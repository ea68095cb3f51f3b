#include "project/parsed_file.h"

#include "project/hidden_cuda.h"
#include "project/path_log.h"
#include "project/stored_model.h"
#include "project/unsaved_files.h"
#include <llvm/Support/FileSystem.h>

namespace cudalint {

CUDALINT_STORED(ParsedFile, result, assumedMacros, inputs, wasParsedAhead)

namespace {

std::string modelKey(const Project &project, FileId file) {
  return "model " + parseKey(project, file);
}

/// A parse depends on every unsaved file that it is given. Without the units that it does not
/// include, typing in one file leaves the models of its neighbours in the cache.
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

/// What `parseAhead` made. It never goes into the cache, so its own inputs are left empty.
struct ParsedAhead {
  std::string edited;
  std::string key;
  Inputs beforePause; ///< But for the edited file.
  Inputs afterPause;  ///< What was asked of a scan that is as old as the pause.
  std::optional<ParsedFile> parsed;
};

ParsedAhead &parsedAhead() {
  static ParsedAhead ahead;
  return ahead;
}

std::string keyAhead(const Project &project, FileId unit, const std::string &edited) {
  std::map<std::string, std::string> others = unsavedFilesFor(project, unit);
  others.erase(edited);
  return encode(parseKey(project, unit), others);
}

std::optional<ParsedFile> takeParsedAhead(const Project &project, FileId unit) {
  ParsedAhead &ahead = parsedAhead();
  if (!ahead.parsed || ahead.key != keyAhead(project, unit, ahead.edited) ||
      !ahead.beforePause.areUnchanged(project) || !ahead.afterPause.areUnchanged(project))
    return std::nullopt;
  return std::exchange(ahead.parsed, std::nullopt);
}

/// Gives the bytes too. Nothing if the model points outside itself.
std::optional<std::string> store(const Project &project, FileId file, const ParsedFile &parsed) {
  Writer writer;
  writer(parsed);
  if (writer.failed)
    return std::nullopt;
  if (parsed.inputs.fingerprint != 0)
    project.cache.store(modelKey(project, file), writer.bytes);
  return std::move(writer.bytes);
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
  request.findHeader = [&project, &asked](llvm::StringRef spelled, llvm::StringRef includer) {
    const Inquiry question{Inquiry::Kind::Header, includer.str(), spelled.str()};
    asked.insert(question);
    const FileIds found = question.ask(project);
    return found.empty() ? std::nullopt : std::optional(project.tree[found[0]].path);
  };
  return request;
}

llvm::Error parseOnce(const SourceTree &tree, FileId file, ParseRequest &request,
                      ParsedFile &parsed) {
  if (const std::optional<std::string> macro = macroGuardingRuntime(tree, file, request.flags)) {
    request.flags.push_back("-D" + *macro);
    parsed.assumedMacros.push_back(*macro);
  }
  return parseFile(request).moveInto(parsed.result);
}

/// Parses again with each macro that seems to hide most of the file's CUDA.
void revealHiddenCuda(const SourceTree &tree, FileId file, ParseRequest &request,
                      ParsedFile &parsed) {
  constexpr size_t mostAssumed = 3;
  while (parsed.assumedMacros.size() < mostAssumed) {
    const std::optional<std::string> macro =
        macroWorthTrying(parsed.result, tree[file].outline, request.flags);
    if (!macro)
      break;
    request.flags.push_back("-D" + *macro);
    std::optional<ParseResult> retried = llvm::expectedToOptional(parseFile(request));
    if (!retried || !revealsMost(parsed.result, *retried))
      break;
    parsed.result = std::move(*retried);
    parsed.assumedMacros.push_back(*macro);
  }
}

std::optional<ParsedFile> loadCached(const Project &project, FileId file) {
  if (std::optional<ParsedFile> ahead = takeParsedAhead(project, file)) {
    // This is left until now because it goes by the outline of the newer text.
    std::set<Inquiry> asked;
    ParseRequest request = requestFor(project, file, asked);
    for (const std::string &macro : ahead->assumedMacros)
      request.flags.push_back("-D" + macro);
    revealHiddenCuda(project.tree, file, request, *ahead);
    return ahead;
  }
  const std::optional<std::string> bytes = project.cache.load(modelKey(project, file));
  std::optional<ParsedFile> parsed = bytes ? decode<ParsedFile>(*bytes) : std::nullopt;
  if (parsed && !parsed->inputs.areUnchanged(project))
    parsed.reset();
  return parsed;
}

llvm::Expected<ParsedFile> parseAfresh(const Project &project, FileId file) {
  const auto began = std::chrono::system_clock::now();
  std::set<Inquiry> asked;
  ParseRequest request = requestFor(project, file, asked);
  ParsedFile parsed;
  std::vector<std::string> paths;
  {
    const PathLog log;
    if (llvm::Error error = parseOnce(project.tree, file, request, parsed))
      return error;
    revealHiddenCuda(project.tree, file, request, parsed);
    paths = pathsOutsideCache(log, project.cache);
  }
  // A log without the file itself was not connected, and then nothing may be cached.
  if (llvm::is_contained(paths, request.path))
    parsed.inputs = Inputs::record(std::move(paths), asked, began, project);
  return parsed;
}

} // namespace

llvm::Expected<ParsedFile> parseHere(const Project &project, FileId file) {
  if (std::optional<ParsedFile> cached = loadCached(project, file))
    return std::move(*cached);
  llvm::Expected<ParsedFile> parsed = parseAfresh(project, file);
  // Both halves of such a program are also read as the other's neighbour.
  const bool isHalfOfProgram =
      !isCuda(project.tree[file].kind) || !project.programs.programsCalling(file).empty();
  if (parsed && parsed->inputs.fingerprint != 0 && isHalfOfProgram)
    store(project, file, *parsed);
  return parsed;
}

llvm::Expected<ParsedFile> parseApart(const Project &project, FileId file, const Limits &limits) {
  if (std::optional<ParsedFile> cached = loadCached(project, file))
    return std::move(*cached);
  const auto parseAndStore = [&]() -> llvm::Expected<std::string> {
    llvm::Expected<ParsedFile> parsed = parseAfresh(project, file);
    if (!parsed)
      return parsed.takeError();
    if (std::optional<std::string> bytes = store(project, file, *parsed))
      return std::move(*bytes);
    return llvm::createStringError("its model points outside itself");
  };
  llvm::Expected<std::string> bytes = runJob({parseAndStore, limits});
  if (!bytes)
    return bytes.takeError();
  if (std::optional<ParsedFile> parsed = decode<ParsedFile>(*bytes))
    return std::move(*parsed);
  return llvm::createStringError("its model could not be read back");
}

llvm::Error parseAhead(const Project &project, FileId unit, const std::string &edited,
                       std::string text, llvm::function_ref<std::string()> awaitEdit) {
  const auto began = std::chrono::system_clock::now();
  ParsedAhead ahead{edited, keyAhead(project, unit, edited)};
  std::set<Inquiry> asked;
  ParseRequest request = requestFor(project, unit, asked);
  const PathLog log;
  request.unsavedFiles[edited] = std::move(text);
  request.pause = {edited, [&] {
                     std::vector<std::string> paths = pathsOutsideCache(log, project.cache);
                     llvm::erase_if(paths, [&](const std::string &path) {
                       return llvm::sys::fs::equivalent(path, edited) || path == edited;
                     });
                     ahead.beforePause = Inputs::record(std::move(paths), asked, began, project);
                     request.pause.reset();
                     request.unsavedFiles[edited] = awaitEdit();
                   }};
  if (llvm::Error error = parseOnce(project.tree, unit, request, ahead.parsed.emplace()))
    return error;
  ahead.afterPause = Inputs::record({}, asked, began, project);
  ahead.parsed->wasParsedAhead = true;
  parsedAhead() = std::move(ahead);
  return llvm::Error::success();
}

} // namespace cudalint
