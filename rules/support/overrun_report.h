#pragma once

#include "policy/checks.h"

namespace cudalint {

/// Says which thread touches which element, with notes on the launch and the buffer.
Draft reportOverrun(const Failure<Overrun> &overrun, Place cause);

} // namespace cudalint
