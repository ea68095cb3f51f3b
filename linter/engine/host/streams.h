#pragma once

#include "engine/engine.h"

namespace cudalint {

/// Whether the default stream is each thread's own.
bool hasPerThreadStreams(const Analysis &analysis);

/// Follows streams and events by vector clocks. What may have waited is taken to have waited.
Decisions<Unordered> checkOrder(Engine &engine, const Trace &trace);

} // namespace cudalint
