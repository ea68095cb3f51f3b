#pragma once

#include <llvm/Support/Error.h>

#include <string>

namespace cudalint {

/// Reads a file or a pipe, or standard input for `-`.
llvm::Expected<std::string> readLog(const std::string &path);

} // namespace cudalint
