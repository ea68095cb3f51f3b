// Files that the user asked for by name, so that an error gives the name as it was typed.
#pragma once

#include <llvm/Support/Error.h>

#include <string>

namespace cudalint {

llvm::Expected<std::string> readNamedFile(const std::string &path, uint64_t mostMegabytes);
llvm::Error writeNamedFile(const std::string &path, llvm::StringRef bytes);

} // namespace cudalint
