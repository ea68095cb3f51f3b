#pragma once

// Nearly every library has a helper that rounds a size up, under one of a few names. With its
// header missing, a grid would be unknown, and a kernel's loop would seem to hold a barrier.

#include <llvm/ADT/StringRef.h>

#include <cstdint>

namespace cudalint {

enum class Helper : uint8_t {
  None,
  DividesUp, ///< `(size + unit - 1) / unit`
  RoundsUp,  ///< The same, times `unit`.
};

/// For a function of two integers that nothing declares.
Helper helperNamed(llvm::StringRef name);

} // namespace cudalint
