#pragma once

#include "engine/engine.h"

namespace cudalint {

/// One decision for each access of a run, in order.
Decisions<Overrun> checkBounds(Engine &engine, const Run &run);

} // namespace cudalint
