#pragma once

#include "engine/obligations.h"
#include "engine/threads/replay.h"

namespace cudalint {

/// Watches that each lane at a warp primitive is in its mask, and reads from a lane that is there.
class WarpMasks : public Observer {
public:
  WarpMasks(FixedLaunch &fixed, Decisions<WarpFault> &faults);

  bool wants(const Step &step) const override { return step.kind == Step::Kind::Warp; }
  void observe(Replay &replay, const Moment &moment) override;
  void skip(llvm::ArrayRef<Step> /*steps*/) override {}

private:
  bool hasBadWidth(Replay &replay, const Step &step);
  bool isCutByLoadedBound(Replay &replay, const Moment &moment);
  void checkLanes(Replay &replay, const Moment &moment);

  FixedLaunch &fixed;
  Decisions<WarpFault> &faults;
  llvm::SmallPtrSet<const Step *, 4> reported;
  std::set<Place> trees; ///< The shuffles that are repeated over other distances.
};

} // namespace cudalint
