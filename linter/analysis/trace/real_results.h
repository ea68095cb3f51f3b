// Arithmetic on real data is not followed, but its result still says which operation made it.
#pragma once

#include "analysis/terms/term.h"

namespace cudalint {

inline uint64_t functionFor(Shape operation) {
  return UINT64_MAX - static_cast<uint64_t>(operation);
}

inline bool isResultOf(Term value, Shape operation) {
  return value->kind == Kind::Opaque && value->value == functionFor(operation);
}

} // namespace cudalint
