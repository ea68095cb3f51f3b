#pragma once

#include "project/cache/inquiry.h"

#include <chrono>
#include <set>

namespace cudalint {

/// All that one parse, or one analysis, depended on beyond its cache key.
struct Inputs {
  std::vector<std::string> paths;
  std::vector<Inquiry> questions;
  /// Of the paths' stamps and the questions' answers. Zero if they cannot be vouched for.
  uint64_t fingerprint = 0;

  static Inputs record(std::vector<std::string> paths, const std::set<Inquiry> &questions,
                       std::chrono::system_clock::time_point began, const Project &project);
  bool areUnchanged(const Project &project) const;
};
CUDALINT_STORED(Inputs, paths, questions, fingerprint)

} // namespace cudalint
