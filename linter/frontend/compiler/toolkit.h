// Finds the headers that come with CUDA, with Clang and with an installed cudalint.
#pragma once

#include <llvm/ADT/StringRef.h>
#include <llvm/Support/Error.h>

#include <string>

namespace cudalint {

/// The toolkit's include folder; empty when there is none or `cudaPath` is "none". An empty
/// `cudaPath` searches the usual places, and any other must hold a toolkit.
llvm::Expected<std::string> findToolkitHeaders(llvm::StringRef cudaPath);

bool holdsToolkitHeaders(llvm::StringRef folder);

/// The folder whose `include` holds Clang's own headers.
llvm::Expected<std::string> findClangResources();

/// The folder of the standard headers that were installed with the program; empty if none were.
std::string findBundledHeaders();

} // namespace cudalint
