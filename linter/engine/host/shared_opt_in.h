// Whether `cudaFuncSetAttribute` has allowed a launch's kernel more dynamic shared memory.
#pragma once

#include "analysis/analysis.h"

namespace cudalint {

/// When the kernel has opted in, and to how many bytes at most.
std::pair<Term, Int> optInOf(Terms &terms, const Trace &trace, const Launch &launch);

/// Whether it opts in to whatever a size needs, and does not look whether it was given that.
bool optsInBlindly(const Trace &trace, const Launch &launch);

/// Whether code that was not followed, or another entry point, may have done it.
bool mayOptInUnseen(const Analysis &analysis, const Trace &trace, const Launch &launch);

/// What every opt-in for the kernel allows, if that is worked out from the inputs that the launch's
/// own bytes are. Otherwise null.
Term computedOptInOf(Terms &terms, const Trace &trace, const Launch &launch);

} // namespace cudalint
