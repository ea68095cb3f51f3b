#pragma once

#include <cstdint>
#include <string>

namespace cudalint {

/// What the settings say to the analysis and the rules.
struct Options {
  bool strict = false;
  unsigned architecture = 80;
  bool pageableAccess = false; ///< The GPU can read ordinary host memory.
  bool perThreadDefaultStream = false;
  uint64_t localArrayBytes = 1024;
  std::string hostPointerPattern = "^h_";
  std::string devicePointerPattern = "^d_";
  bool plansRepros = false;
};

} // namespace cudalint
