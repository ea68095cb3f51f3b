#pragma once

// Nearly every library rounds sizes up, and tells an image's or a tensor's extents, under one of a
// few names. With its header missing, a grid would be unknown, and a kernel's loop would seem to
// hold a barrier.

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

/// `cols` in `image.cols`, or `size(0)` in `tensor->size(0)`: what is by its name an extent of a
/// variable whose class is unknown. Empty for any other text.
llvm::StringRef extentIn(llvm::StringRef expression);

} // namespace cudalint
