#pragma once

#include "policy/checks.h"

namespace cudalint {

/// Names both threads, the element and both places. The finding stands at the first in the source.
Draft reportRace(const Failure<Race> &race, Place cause);
/// The advice for a race that a barrier would not cure.
std::optional<std::string> cureFor(const Race &race);

} // namespace cudalint
