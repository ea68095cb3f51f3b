#pragma once

#include "analysis/trace/trace.h"

namespace cudalint {

class Terms;

/// Whether the host's product is a part of the size that `use` takes, and meant to be large.
bool isLargeSize(Terms &terms, const NarrowIndex &product, const Event &use, Term size);

} // namespace cudalint
