// What it takes to parse one file of a project, whether at once or ahead of an edit.
#pragma once

#include "frontend/disk/path_log.h"
#include "frontend/parse.h"
#include "project/cache/inputs.h"

namespace cudalint {

struct ParsedFile {
  ParseResult result;
  std::vector<std::string> assumedMacros; ///< Defined because they hid the file's CUDA.
  Inputs inputs;
  bool wasParsedAhead = false;
};

/// A parse depends on every unsaved file that it is given. Without the units that it does not
/// include, typing in one file leaves the models of its neighbours in the cache.
std::map<std::string, std::string> unsavedFilesFor(const Project &project, FileId file);

std::vector<std::string> pathsOutsideCache(const PathLog &log, const Cache &cache);

/// What the parse asks of the project's scan is added to `asked`.
ParseRequest requestFor(const Project &project, FileId file, std::set<Inquiry> &asked);

void addDefines(std::vector<std::string> &flags, llvm::ArrayRef<std::string> macros);

/// A macro that guards the CUDA runtime is assumed, and added to the request.
llvm::Error parseOnce(const SourceTree &tree, FileId file, ParseRequest &request,
                      ParsedFile &parsed);

/// Parses again with each macro that seems to hide most of the file's CUDA.
void revealHiddenCuda(const SourceTree &tree, FileId file, ParseRequest &request,
                      ParsedFile &parsed);

} // namespace cudalint
