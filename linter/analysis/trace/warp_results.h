// What is known of a warp primitive's result, beyond its coming from other threads.
#pragma once

#include "analysis/terms/term.h"

namespace cudalint {

/// Each is the function of an opaque value, whose one operand tells the calls apart.
enum class WarpResult : int8_t {
  Vote = -1,          ///< The same for all lanes.
  CopyOfUniform = -2, ///< A shuffle of data that all lanes have loaded alike.
};

inline bool is(WarpResult result, Term value) {
  return value->kind == Kind::Opaque && value->value == static_cast<Int>(result);
}

} // namespace cudalint
