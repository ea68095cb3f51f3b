// What is left of a size in the last block of a grid that was rounded from it.
#pragma once

#include "analysis/terms/rounding.h"
#include "engine/engine.h"

namespace cudalint {

Tail tailOf(FixedLaunch &fixed, const Rounding &rounding, unsigned axis);
/// As in "n % 256 == 0"; empty if that has no spelling.
std::string dividesEvenly(Terms &terms, const Rounding &rounding);
/// Only a remainder by a multiple of the rounding's divisor says anything about the tail.
bool isByMultiple(const Remainder &remainder, const Rounding &rounding);
/// Whether the host made the size a multiple of the divisor, or has worked out the remainder. The
/// one in `n / b + (n % b > 0)` only rounds the grid up.
bool isTailConsidered(Terms &terms, const Run &run, const Rounding &rounding, unsigned axis);

} // namespace cudalint
