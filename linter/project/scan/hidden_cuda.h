// Many projects keep their CUDA under a macro that only the build defines. Checked without it, such
// a file would seem clean.
#pragma once

#include "frontend/parse.h"
#include "project/scan/source_tree.h"

namespace cudalint {

/// Whether `flags` define or undefine it, which makes it the user's choice.
bool isDecided(llvm::StringRef macro, llvm::ArrayRef<std::string> flags);

/// The macros that any build with CUDA defines, as the scan shows it: for a CUDA file those named
/// like `WITH_CUDA`, and for another the one without which it never includes the runtime. None that
/// `flags` decide is given.
std::vector<std::string> macrosOfCudaBuild(const SourceTree &tree, FileId file,
                                           llvm::ArrayRef<std::string> flags);

/// A macro that the parser saw hide so much of the file that a second parse is worth its time.
std::optional<std::string> macroWorthTrying(const ParseResult &parsed, const Outline &outline,
                                            llvm::ArrayRef<std::string> flags);

/// Whether the second parse found most of the file's CUDA, or cured most of its errors.
bool revealsMost(const ParseResult &before, const ParseResult &after);

} // namespace cudalint
