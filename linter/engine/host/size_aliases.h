// Until a tensor's rank is known, its sizes from either end and its count of elements are separate
// inputs, though a check of one may be a check of another.
#pragma once

#include "analysis/trace/trace.h"

namespace cudalint {

/// Whether a check before the event may keep a tensor's size below `value`, under another name.
bool isCappedByAlias(const Trace &trace, const Event &event, Term size, Int value);

} // namespace cudalint
