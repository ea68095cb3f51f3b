#pragma once

#include <llvm/ADT/StringRef.h>

namespace cudalint {

inline constexpr llvm::StringLiteral byteOrderMark = "\xEF\xBB\xBF";

} // namespace cudalint
