#pragma once

#include "engine/threads/replay.h"

namespace cudalint {

/// Each thread's groups of asynchronous copies, and when it had waited for them.
class CopiesInFlight {
public:
  explicit CopiesInFlight(size_t lanes) : threads(lanes) {}

  /// The group that a copy joins if it starts now.
  uint32_t openGroup(size_t lane) const { return threads[lane].committed; }
  /// Takes a `Commit` or a `Wait`, at the time `now`.
  void observe(Replay &replay, const Moment &moment, uint32_t now);
  /// Code that was not played may have waited for every copy.
  void finishAll();

  /// Nothing while the group is in flight.
  std::optional<uint32_t> finishedAt(size_t lane, uint32_t group) const;

  const Step *lastWait = nullptr;

private:
  struct Groups {
    uint32_t committed = 0;
    std::vector<uint32_t> finishes; ///< The time of each group that is done.
  };

  std::vector<Groups> threads;
};

} // namespace cudalint
