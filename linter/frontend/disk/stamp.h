#pragma once

#include <chrono>
#include <string>

namespace cudalint {

/// Tells that a file changed, without reading it. All zero for one that does not exist.
struct Stamp {
  uint64_t size = 0;
  uint64_t inode = 0;
  int64_t modifiedNanoseconds = 0;
  int64_t changedNanoseconds = 0; ///< Unlike the other time, `touch` and `cp -p` cannot set it.

  bool operator==(const Stamp &) const = default;

  /// Whether the file was last written clearly before `readingBegan`. Otherwise what was read may
  /// be older than the stamp, or another write in the same clock tick may leave the stamp as it is.
  bool isSettled(std::chrono::system_clock::time_point readingBegan) const;
};

/// A folder's stamp says only that it is one, unless its path ends in `/`: then it also changes
/// with the folder's list of names.
Stamp stampOnDisk(const std::string &path);

/// While one lives, this process and the workers that it forks stamp each path once. A stamp that
/// is older than what was read costs the next run a miss in the cache, and never a wrong hit.
class StampMemo {
public:
  StampMemo();
  ~StampMemo();
  StampMemo(const StampMemo &) = delete;
  StampMemo &operator=(const StampMemo &) = delete;
};

} // namespace cudalint
