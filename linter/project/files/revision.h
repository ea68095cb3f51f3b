#pragma once

#include <llvm/Support/Error.h>

#include <map>
#include <string>

namespace cudalint {

/// The text that each changed source file of the repository had where HEAD left `revision`, by the
/// file's present path and its old one. It is empty for a file that was added, committed or not.
llvm::Expected<std::map<std::string, std::string>> textsBeforeChange(const std::string &revision,
                                                                     llvm::StringRef currentFolder);

} // namespace cudalint
