// nvcc compiles host code without `__CUDA_ARCH__`. Where that matters, the file is parsed a second
// time, and the host's versions of its functions are copied into the first model.
#pragma once

#include "model/module.h"

#include <llvm/ADT/ArrayRef.h>

namespace cudalint {

/// `tests` are the conditionals that ask for the macro.
bool dependsOnHostPass(const Module &device, llvm::ArrayRef<Place> tests);

void addHostPass(Module &device, const Module &host, llvm::ArrayRef<Place> tests);

} // namespace cudalint
