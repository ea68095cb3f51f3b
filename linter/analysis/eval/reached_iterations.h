// A summary stands for any iteration of a loop. These say which iterations are reached at all.
#pragma once

#include "analysis/machine/machine.h"

namespace cudalint {

/// `i != end` holds again beyond the end, where no iteration goes. Returns it as `i < end`.
Term asBound(Terms &terms, Term test, Term counter);

/// That the loop's own `test` has held in each iteration before `counter`, if it does in that one.
Term hasPassedSoFar(Machine &machine, Term test, Term counter);

/// That no iteration before `counter` has left by a jump, which each avoids if `survives` holds.
Term hasSurvivedSoFar(Machine &machine, Term survives, Term counter);

} // namespace cudalint
