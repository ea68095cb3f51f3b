// Whether a launch can have a grid of no blocks.
#pragma once

#include "engine/engine.h"

namespace cudalint {

/// Whether it is a tensor's count of elements over one of its extents, as `numel() / size(-1)`.
bool countsRows(const Trace &trace, Term extent);

/// A grid's axis is not empty for a size that is small, or for a count of 0 that the data gives.
Decision<Refusal> hasBlocks(Engine &engine, const Accepted &accepted, size_t axis);

} // namespace cudalint
