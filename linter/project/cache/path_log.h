#pragma once

#include <set>
#include <string>

namespace cudalint {

/// While it lives, collects every path that this thread asks LLVM about, found or not. A folder
/// that is listed ends in `/`. These are all that a parse can depend on: the headers that it read,
/// the inputs of the precompiled ones, and each place where it looked and found nothing.
class PathLog {
public:
  PathLog();
  PathLog(const PathLog &) = delete;
  PathLog &operator=(const PathLog &) = delete;
  ~PathLog();

  std::set<std::string> paths;
};

} // namespace cudalint
