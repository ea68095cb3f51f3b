#include "project/unit/parsed_ahead.h"

#include "project/cache/parse_key.h"
#include "project/scan/hidden_cuda.h"

#include <llvm/Support/FileSystem.h>

namespace cudalint {
namespace {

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

} // namespace

llvm::Error parseAhead(const Project &project, FileId unit, const std::string &edited,
                       std::string text, llvm::function_ref<std::string()> awaitEdit) {
  const auto began = std::chrono::system_clock::now();
  ParsedAhead ahead{edited, keyAhead(project, unit, edited)};
  std::set<Inquiry> asked;
  ParseRequest request = requestFor(project, unit, asked);
  request.isOnlyMainFileShown = edited == request.path;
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

std::optional<ParsedFile> takeParsedAhead(const Project &project, FileId unit) {
  ParsedAhead &ahead = parsedAhead();
  if (!ahead.parsed || ahead.key != keyAhead(project, unit, ahead.edited) ||
      !ahead.beforePause.areUnchanged(project) || !ahead.afterPause.areUnchanged(project))
    return std::nullopt;
  std::optional<ParsedFile> parsed = std::exchange(ahead.parsed, std::nullopt);
  // This is left until now because it goes by the outline of the newer text.
  std::set<Inquiry> asked;
  ParseRequest request = requestFor(project, unit, asked);
  addDefines(request.flags, parsed->assumedMacros);
  // Whether a macro is assumed is judged by whole models.
  if (parsed->result.isPartial &&
      macroWorthTrying(parsed->result, project.tree[unit].outline, request.flags))
    return std::nullopt;
  revealHiddenCuda(project.tree, unit, request, *parsed);
  return parsed;
}

} // namespace cudalint
