#include "project/unit/parsed_file.h"

#include "project/cache/stored_model.h"
#include "project/unit/parsed_ahead.h"

namespace cudalint {

CUDALINT_STORED(ParsedFile, result, assumedMacros, inputs, wasParsedAhead)

namespace {

std::string modelKey(const Project &project, FileId file) {
  return "model " + parseKey(project, file);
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

/// By their keys in the cache.
std::map<std::string, ParsedFile> &preloaded() {
  static std::map<std::string, ParsedFile> models;
  return models;
}

std::optional<ParsedFile> loadCached(const Project &project, FileId file) {
  if (std::optional<ParsedFile> ahead = takeParsedAhead(project, file))
    return ahead;
  const std::string key = modelKey(project, file);
  if (auto held = preloaded().extract(key); held && held.mapped().inputs.areUnchanged(project))
    return std::move(held.mapped());
  const std::optional<std::string> bytes = project.cache.load(key);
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
  // Nothing may be cached if the file itself is not in the log, as when it lies in the cache.
  if (llvm::is_contained(paths, request.path))
    parsed.inputs = Inputs::record(std::move(paths), asked, began, project);
  return parsed;
}

} // namespace

void preloadModel(const Project &project, FileId file) {
  if (std::optional<ParsedFile> cached = loadCached(project, file))
    preloaded().emplace(modelKey(project, file), std::move(*cached));
}

void unloadModel(const Project &project, FileId file) {
  if (!preloaded().empty())
    preloaded().erase(modelKey(project, file));
}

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
  return decodeAnswer<ParsedFile>(runJob({parseAndStore, limits}));
}

} // namespace cudalint
