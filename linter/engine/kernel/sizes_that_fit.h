// What the host's code says of how large a launch's sizes can be.
#pragma once

#include "engine/solve/scenario.h"

namespace cudalint {

/// The wide variables that the host holds to about the limit of a 32-bit index before the launch.
Variables cappedSizes(const Trace &trace, const Launch &launch);

bool isSizeFromHost(const Variable &parameter, Term argument);

/// That the launch happens, with nothing on the way to it that wraps or is refused first.
Question launchedWithSizesThatFit(Terms &terms, const Trace &trace, const Launch &launch);

} // namespace cudalint
