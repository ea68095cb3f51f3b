#pragma once

#include "engine/engine.h"

namespace cudalint {

/// Plays the blocks of a launch that matter most, and adds the cost to its kernel's `spent`.
Replayed play(Engine &engine, const Run &run, int64_t &spent);

} // namespace cudalint
