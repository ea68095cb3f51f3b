#pragma once

#include "project/unit/parse_steps.h"

namespace cudalint {

/// Reads a file's model from the cache now, for the copies of this process that will need it.
void preloadModel(const Project &project, FileId file);
void unloadModel(const Project &project, FileId file);

/// Parses a file in this process with the flags that apply to it, unless the cache has its model.
llvm::Expected<ParsedFile> parseHere(const Project &project, FileId file);

/// Reads `opening` as the file `standIn`, with the flags of `like`. Then it goes on in the file
/// that `choose` gives. Nothing if the result might differ from that of `parseHere`, which is then
/// due.
std::optional<ParsedFile> parseAfterOpening(const Project &project, FileId like,
                                            const std::string &standIn, std::string opening,
                                            llvm::function_ref<FileId()> choose);

/// As `parseHere`, in a process of its own, so that a file which breaks the parser does not take
/// its neighbours with it. The model is left in the cache for them.
llvm::Expected<ParsedFile> parseApart(const Project &project, FileId file, const Limits &limits);

} // namespace cudalint
