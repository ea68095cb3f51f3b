// Kernels that were not fully checked before, in a baseline or at an earlier revision.
#pragma once

#include "model/coverage.h"
#include "report/known/identity.h"

namespace cudalint {

/// Its `code` is the kernel's name. Its `context` is the verdict, and then on how many lines each
/// reason stands, as in "partly data-index=1 unknown-size=2". No message is part of it.
Identity identityOf(const KernelCoverage &kernel, llvm::StringRef root);

/// Whether `text` has the form of such a `context`.
bool isKernelRecord(llvm::StringRef text);

/// Removes for each of `known` one kernel that has become no worse, and returns how many went.
size_t removeKnown(std::vector<KernelCoverage> &kernels, llvm::ArrayRef<Identity> known,
                   llvm::StringRef root);

} // namespace cudalint
