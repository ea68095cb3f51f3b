#pragma once

#include <llvm/ADT/StringRef.h>

#include <string>
#include <vector>

namespace cudalint {

/// Splits a command at blanks, minding quotes and backslashes. Nothing is expanded.
std::vector<std::string> splitCommand(llvm::StringRef command);

} // namespace cudalint
