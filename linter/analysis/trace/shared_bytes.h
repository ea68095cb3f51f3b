#pragma once

#include "analysis/trace/trace.h"

namespace cudalint {

/// Of the `__shared__` variables that the kernel touches, which count towards a launch's limit.
inline Int staticSharedBytes(const Launch &launch) {
  Int bytes = 0;
  llvm::SmallPtrSet<const Object *, 8> seen;
  if (launch.run)
    for (const Step &step : launch.run->steps)
      if (step.isInShared() && step.object != launch.run->dynamicShared &&
          seen.insert(step.object).second)
        bytes += step.object->type->size;
  return bytes;
}

} // namespace cudalint
