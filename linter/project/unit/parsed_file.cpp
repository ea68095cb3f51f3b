#include "project/unit/parsed_file.h"

#include "project/cache/parse_key.h"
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

/// A parse, with a record of what it reads and asks.
struct FreshParse {
  FreshParse(const Project &project, FileId file)
      : project(project), file(file), request(requestFor(project, file, asked)) {}

  llvm::Expected<ParsedFile> run() {
    const auto began = std::chrono::system_clock::now();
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

  /// False if the project would have given `other` a header that it did not give the stand-in.
  bool goOnIn(FileId other) {
    const std::string standIn = request.path;
    std::vector<std::string> flags = std::move(request.flags);
    request = requestFor(project, file = other, asked);
    request.flags = std::move(flags);
    return llvm::all_of(std::exchange(asked, {}), [&](const Inquiry &earlier) {
      Inquiry again = earlier;
      again.header.unit = request.path;
      if (again.header.includer == standIn)
        again.header.includer = request.path;
      return asked.insert(again).first->ask(project) == earlier.ask(project);
    });
  }

  const Project &project;
  FileId file;
  std::set<Inquiry> asked;
  ParseRequest request;
};

/// Both halves of such a program are also read as the other's neighbour.
void storeIfHalfOfProgram(const Project &project, FileId file, const ParsedFile &parsed) {
  if (parsed.inputs.fingerprint != 0 &&
      (!isCuda(project.tree[file].kind) || !project.programs.programsCalling(file).empty()))
    store(project, file, parsed);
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
  llvm::Expected<ParsedFile> parsed = FreshParse(project, file).run();
  if (parsed)
    storeIfHalfOfProgram(project, file, *parsed);
  return parsed;
}

std::optional<ParsedFile> parseAfterOpening(const Project &project, FileId like,
                                            const std::string &standIn, std::string opening,
                                            llvm::function_ref<FileId()> choose) {
  FreshParse parse(project, like);
  bool isShared = false;
  parse.request.path = standIn;
  parse.request.unsavedFiles[standIn] = std::move(opening);
  parse.request.chooseFile = [&] { isShared = parse.goOnIn(choose()); };
  std::optional<ParsedFile> parsed = llvm::expectedToOptional(parse.run());
  if (!parsed || !isShared)
    return std::nullopt;
  storeIfHalfOfProgram(project, parse.file, *parsed);
  return parsed;
}

llvm::Expected<ParsedFile> parseApart(const Project &project, FileId file, const Limits &limits) {
  if (std::optional<ParsedFile> cached = loadCached(project, file))
    return std::move(*cached);
  const auto parseAndStore = [&]() -> llvm::Expected<std::string> {
    llvm::Expected<ParsedFile> parsed = FreshParse(project, file).run();
    if (!parsed)
      return parsed.takeError();
    if (std::optional<std::string> bytes = store(project, file, *parsed))
      return std::move(*bytes);
    return llvm::createStringError("its model points outside itself");
  };
  return decodeAnswer<ParsedFile>(runJob({parseAndStore, limits}));
}

} // namespace cudalint
