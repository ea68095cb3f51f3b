#pragma once

#include "project/unit/parse_steps.h"

namespace cudalint {

/// Parses `unit` as far as the `#include`s at the top of the file `edited`, whose text is `text`.
/// Then it takes that file's newer text from `awaitEdit`, parses the rest, and keeps the model for
/// this process and its workers. It serves only for findings that touch `edited`.
llvm::Error parseAhead(const Project &project, FileId unit, const std::string &edited,
                       std::string text, llvm::function_ref<std::string()> awaitEdit);

/// Gives that model once, if it is of `unit` and nothing else that it came from has changed.
std::optional<ParsedFile> takeParsedAhead(const Project &project, FileId unit);

} // namespace cudalint
