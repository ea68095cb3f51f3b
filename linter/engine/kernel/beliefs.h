// Where nothing gives a buffer's size or meaning, a kernel's own tests show what it believes.
#pragma once

#include "analysis/trace/guards.h"
#include "engine/engine.h"

namespace cudalint {

/// A test of a thread's place in the grid against a size.
inline bool isBound(Term test) {
  return test->isInequality() && test->has(OnHost) && test->has(OnBlock | OnCounter) &&
         !test->has(OnData);
}

} // namespace cudalint
