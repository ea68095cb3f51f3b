// Whether what two threads write comes from different data, where the values themselves were lost
// on their way through shared memory, a local array or a shuffle.
#pragma once

#include "analysis/terms/terms.h"
#include "analysis/trace/trace.h"

namespace cudalint {

/// Whether the write stores a real number that threads have worked out together.
bool storesJointResult(llvm::ArrayRef<Step> steps, const Step &write);

/// Whether threads have loaded elements of their own before the write, and `differs` holds for the
/// offset of each.
bool loadsOtherElements(llvm::ArrayRef<Step> steps, const Step &write,
                        llvm::function_ref<bool(Term)> differs);

/// Whether two warps may have exchanged values before the write.
bool followsExchangeOfWarps(llvm::ArrayRef<Step> steps, const Step &write);

} // namespace cudalint
