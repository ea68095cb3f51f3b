#pragma once

#include "rules/support/findings.h"

namespace cudalint {

/// An error if it takes neither an input nor the right data.
Severity severityOf(const Race &race);

/// Names both threads, the element and both places. The finding stands at the first in the source.
Findings::Draft reportRace(const Race &race, Severity severity, Place cause, Findings &findings);

} // namespace cudalint
