// The `#include`s that a file opens with. Files that open alike can share that part of their parse.
#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/StringRef.h>

#include <string>
#include <vector>

namespace cudalint {

/// The directives that only comments precede, as parts of `text`.
std::vector<llvm::StringRef> openingOf(llvm::StringRef text);

/// All but the lowest tier of prelude have read these already.
inline constexpr llvm::StringLiteral precompiledHeaders =
    "algorithm assert.h cassert cmath cstdint cstdio cstdlib cstring cuda_runtime.h float.h "
    "fstream iostream math.h memory sstream stdint.h stdio.h stdlib.h string string.h vector";

/// Whether a directive names one of them.
bool isPrecompiled(llvm::StringRef directive);

/// The header that a stand-in includes last. It has no guard, so Clang tells when it is left.
std::string endOfStandIn();

/// The text of a file that holds only `opening`, and can give way to one of up to `room` bytes.
std::string standInFor(llvm::ArrayRef<std::string> opening, size_t room);

} // namespace cudalint
