// Where warps have roles and signal each other, the order of the source is not the order in time.
// So the replay only notes what each warp does, and `phased_races.h` plays those lists side by
// side.
#pragma once

#include "engine/threads/replay.h"

namespace cudalint {

/// What a warp does at one step, to one barrier or to shared memory.
struct WarpAction {
  const Step *step = nullptr;
  int64_t barrier = 0;
  std::optional<int64_t> value; ///< A count, summed over the lanes that arrive, or a known parity.
  int64_t bytes = 0;            ///< That a barrier is to expect, or gets.
  llvm::SmallVector<std::pair<uint16_t, int64_t>, 1> offsets; ///< By lane.
};

class WarpLog : public Observer {
public:
  struct Warp {
    std::vector<WarpAction> actions;
    bool isCutShort = false; ///< What it does next is not known.
  };

  /// Whether a kernel has anything that needs such a log.
  static bool isNeededFor(llvm::ArrayRef<Step> steps);

  explicit WarpLog(const FixedLaunch &fixed);

  bool wants(const Step &step) const override;
  void observe(Replay &replay, const Moment &moment) override;
  void skip(llvm::ArrayRef<Step> steps) override;

  /// Works out what copies of unknown size bring their barriers.
  void finish();

  std::vector<Warp> warps;
  bool hasSkippedIterations = false;
  const Step *unclear = nullptr; ///< The first step that cut a warp short.

private:
  void addAccess(Replay &replay, const Moment &moment);
  void addSignal(Replay &replay, const Moment &moment);
};

} // namespace cudalint
