// The first line of a repro, by which cudalint knows a file of its own.
#pragma once

#include <llvm/ADT/StringRef.h>

#include <string>

namespace cudalint {

inline constexpr llvm::StringLiteral reproEnding = ".repro.cu";

/// `body` under a line with its checksum. `comment` is what starts a comment in its language.
std::string sealed(llvm::StringRef comment, llvm::StringRef body);
/// Whether `text` is as `sealed` made it, with no edit since.
bool isSealed(llvm::StringRef text);
/// The same, edited or not.
bool startsLikeRepro(llvm::StringRef text);

} // namespace cudalint
