// A wrong name where the right one is at hand: in a loop's step, an offset or a stride.
#pragma once

#include "engine/obligations.h"

namespace cudalint {

void addSlips(Terms &terms, const Run &run, Decisions<Contrast> &decisions);

} // namespace cudalint
