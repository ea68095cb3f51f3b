#pragma once

#include "frontend/compiler/encoding.h"

#include <llvm/Support/Error.h>

#include <string>

namespace cudalint {

/// A file's text in UTF-8, with no mark. Pipes, devices, binary files and larger files are errors.
llvm::Expected<std::string> readText(const std::string &path,
                                     uint64_t mostMegabytes = largestFileMegabytes);
std::string readTextOrNothing(const std::string &path);

} // namespace cudalint
