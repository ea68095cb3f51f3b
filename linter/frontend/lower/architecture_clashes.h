// A kernel's parameters must be the same with and without `__CUDA_ARCH__`.
#pragma once

#include "model/module.h"

#include <llvm/ADT/ArrayRef.h>

namespace cudalint {

/// Those of the conditionals on the macro whose text may declare a part of some kernel's
/// parameters. Only they are worth a second parse.
std::vector<Place> testsAroundParameters(const Module &device, llvm::ArrayRef<Place> tests);

std::vector<ArchitectureClash> findArchitectureClashes(const Module &device, const Module &host,
                                                       llvm::ArrayRef<Place> tests);

} // namespace cudalint
