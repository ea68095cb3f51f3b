#pragma once

#include <llvm/ADT/StringRef.h>

#include <optional>
#include <string>

namespace cudalint {

/// nvcc accepts `kernel << <grid, block >> >()`, which some formatters write. Returns the text with
/// such chevrons closed up and all else in its place, or nothing if it has none.
std::optional<std::string> closeUpChevrons(llvm::StringRef text);

} // namespace cudalint
