// From the table of technical specifications in NVIDIA's CUDA C++ Programming Guide.
#pragma once

#include "analysis/terms/range.h"

#include <array>

namespace cudalint {

constexpr Int lanesPerWarp = 32;
constexpr Int mostThreadsPerBlock = 1024;
constexpr std::array<Int, 3> mostThreads{1024, 1024, 64};
constexpr std::array<Int, 3> mostBlocks{INT32_MAX, 65'535, 65'535};
constexpr Int mostLocalBytesPerThread = Int{512} * 1024;
constexpr Int defaultStackBytes = 1024;
constexpr Int sharedBytesWithoutOptIn = Int{48} * 1024;

/// The most on any GPU that runs code built for a compute capability such as 80.
constexpr Int sharedBytesWithOptIn(unsigned architecture) {
  const bool isNewest = architecture == 120 || architecture == 121;
  return Int{1024} * (isNewest ? 99 : architecture < 120 ? 227 : 327);
}

} // namespace cudalint
