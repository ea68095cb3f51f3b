#pragma once

#include "model/module.h"

#include <vector>

namespace cudalint {

/// Where a module's kernels and launches are written, as hashes that are the same in every file
/// that includes the same header. A template's instantiations share one site.
struct Sites {
  std::vector<uint64_t> kernels;
  std::vector<uint64_t> launches;

  size_t size() const { return kernels.size() + launches.size(); }
};

Sites sitesOf(const Module &module);

} // namespace cudalint
