#pragma once

#include "repro/threads.h"

namespace cudalint {

/// What the caller's buffers must hold for a thread to get to the fault. The others hold zeros.
Patterns chooseData(Situation &situation);

} // namespace cudalint
