// Works out the `i` and the `n` of the `i < n` that a kernel lacks.
#pragma once

#include "analysis/terms/terms.h"
#include "analysis/trace/trace.h"

#include <map>

namespace cudalint {

/// An index of a thread in the grid, and the parameter that it must stay below.
struct Bound {
  const Variable *index = nullptr;
  const Variable *size = nullptr;
};
using Bounds = std::map<unsigned, Bound>; ///< By axis.

/// Whether the step is unguarded on `axis`, and goes by the thread's index on that very axis.
bool needsGuard(const Step &step, unsigned axis);

/// The comparisons of the step's own variables that decide whether its function gets to it.
std::vector<const Node *> guardsAround(const Step &step);
/// Whether one of those is already of this index with this size.
bool isTestedAt(const Step &step, const Bound &bound);

/// Empty if an axis that is rounded up needs a guard, but the kernel has no names to write it with.
Bounds findBounds(Terms &terms, const Launch &launch);

} // namespace cudalint
