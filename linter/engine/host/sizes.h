#pragma once

#include "analysis/trace/trace.h"

namespace cudalint {

class Terms;

/// Whether the host's product is the size of an allocation, and meant to be large.
bool isLargeSize(Terms &terms, const NarrowIndex &product, const Allocation &made);

} // namespace cudalint
