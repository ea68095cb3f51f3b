#pragma once

#include "engine/engine.h"

namespace cudalint {

/// A table in dynamic shared memory has as many entries as an input says, and each thread fills
/// one. Nothing unless that input can outgrow the block, and loaded data picks the entry to read.
std::optional<Decision<UnwrittenRead>> checkTableFill(Engine &engine, const Run &run);

/// The threads beyond the data return before they have copied their entries of a table that all
/// blocks have alike, and loaded data picks the entry to read. Nothing if that is not so.
std::optional<Decision<Divergence>> checkTableAfterReturn(Engine &engine, const Run &run);

} // namespace cudalint
