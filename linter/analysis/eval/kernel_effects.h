#pragma once

#include "analysis/machine/machine.h"

namespace cudalint {

/// Tells the host's trace and memory what a launch reads and writes.
void applyKernelEffects(Machine &machine, const Launch &made);

} // namespace cudalint
