#pragma once

#include "model/finding.h"

namespace cudalint {

/// What a rule's findings cost, the gravest first.
enum class Harm : uint8_t {
  Fault,  ///< A crash or a wrong result on ordinary input.
  Hazard, ///< The same at a large size, after a long run or on another GPU.
  Habit,  ///< A way of writing that hides faults. It comes in dozens, whatever the arguments.
};

Harm harmOf(const Finding &finding);

} // namespace cudalint
