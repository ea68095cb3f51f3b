// Whether the host code really gets to an event, and what that takes.
#pragma once

#include "engine/engine.h"

namespace cudalint {

/// That `event` is never reached while `fault` holds. Only what `fault` adds to the event's own
/// condition counts as an input.
Verdict neverWhile(Engine &engine, const Trace &trace, const Event &event, Term fault);
/// The same for a use of memory. In a kernel, some thread must get to the access too.
Verdict neverUsedWhile(Engine &engine, const Trace &trace, const Use &use, Term fault);

} // namespace cudalint
