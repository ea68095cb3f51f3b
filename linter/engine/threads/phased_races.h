// Plays the warps of a block side by side, each with a vector clock, through barriers that have
// phases. The lanes of one warp count as one: `races.h` looks between those.
#pragma once

#include "engine/obligations.h"
#include "engine/threads/warp_log.h"

namespace cudalint {

/// The races in shared memory up to where the warps get stuck, and an Unknown if that is early.
Decisions<Race> racesAcrossPhases(Replay &replay, const WarpLog &log);

} // namespace cudalint
