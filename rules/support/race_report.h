#pragma once

#include "policy/checks.h"

namespace cudalint {

/// Names both threads, the element and both places. The finding stands at the first in the source.
Draft reportRace(const Failure<Race> &race, Place cause);

} // namespace cudalint
