#pragma once

#include "fixes/launch_text.h"

namespace cudalint {

/// The most that an index reaches in any thread, as a 64-bit sum of products of the launch's own
/// extents and arguments. Nothing if those do not bound it.
std::optional<std::string> boundOfIndex(const NarrowIndex &index, const Launch &launch,
                                        const LaunchText &source, llvm::StringRef wideType);

} // namespace cudalint
