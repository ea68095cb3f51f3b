// A project's own functions that allocate, known by their bodies.
#pragma once

#include "analysis/resources.h"

namespace cudalint {

bool allocatesOnHost(const Node &value);
/// What a call or an assignment makes in the place that its first operand names.
std::optional<Resource> resourceMadeAt(const Node &node);

} // namespace cudalint
