#pragma once

#include "engine/engine.h"

namespace cudalint {

/// Follows streams and events by vector clocks. What may have waited is taken to have waited.
Decisions<Unordered> checkOrder(Engine &engine, const Trace &trace);

} // namespace cudalint
