#pragma once

#include "engine/engine.h"

namespace cudalint {

/// Plays the blocks of a launch that matter most.
Replayed play(Engine &engine, const Run &run, ReplayHistory &history);

} // namespace cudalint
