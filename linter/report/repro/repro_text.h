// The text of the files that `--repro` writes.
#pragma once

#include "model/finding.h"

#include <llvm/Support/Error.h>

namespace cudalint {

/// `path` is where the file goes, and absolute. Fails for a path that cannot be put in it as text.
llvm::Expected<std::string> reproProgram(const Finding &finding, llvm::StringRef path);

/// For a finding whose recipe has a call in Python.
std::string reproScript(const Finding &finding, llvm::StringRef path);

/// As in "needs 8.0 GiB of GPU memory". Empty if any GPU has enough.
std::string memoryNeed(const Recipe &recipe);

} // namespace cudalint
