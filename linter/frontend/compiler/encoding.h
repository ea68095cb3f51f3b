#pragma once

#include <llvm/ADT/StringRef.h>

#include <optional>
#include <string>

namespace cudalint {

inline constexpr uint64_t largestFileMegabytes = 32;

/// The text in UTF-8 if `bytes` are UTF-16 of either byte order, with or without a mark.
std::optional<std::string> transcodeUtf16(llvm::StringRef bytes);

/// Of what is not UTF-16.
bool isBinary(llvm::StringRef bytes);

} // namespace cudalint
