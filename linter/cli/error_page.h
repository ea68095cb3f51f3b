#pragma once

#include "cli/gpu_errors.h"

#include <llvm/Support/raw_ostream.h>

namespace cudalint {

/// Explains the first of a log's errors, and names the others.
void printErrorPage(llvm::ArrayRef<const GpuError *> errors, llvm::raw_ostream &out);

/// A sentence, unless the cause may well be in the code.
llvm::StringRef blameFor(const GpuError &error);

} // namespace cudalint
