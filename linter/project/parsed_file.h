#pragma once

#include "frontend/parse.h"
#include "project/inputs.h"

namespace cudalint {

struct ParsedFile {
  ParseResult result;
  std::vector<std::string> assumedMacros; ///< Defined because they hid the file's CUDA.
  Inputs inputs;
  bool wasParsedAhead = false;
};

/// Parses a file in this process with the flags that apply to it, unless the cache has its model.
llvm::Expected<ParsedFile> parseHere(const Project &project, FileId file);

/// The same in a process of its own, so that a file which breaks the parser does not take its
/// neighbours with it. The model is left in the cache for them.
llvm::Expected<ParsedFile> parseApart(const Project &project, FileId file, const Limits &limits);

/// Parses `unit` as far as the `#include`s at the top of the file `edited`, whose text is `text`.
/// Then it takes that file's newer text from `awaitEdit`, and parses the rest. The two functions
/// above find the model in place of a cached one, in this process and its workers.
llvm::Error parseAhead(const Project &project, FileId unit, const std::string &edited,
                       std::string text, llvm::function_ref<std::string()> awaitEdit);

} // namespace cudalint
