#pragma once

#include "engine/engine.h"
#include "engine/threads/replay.h"
#include "engine/threads/shadow_memory.h"

namespace cudalint {

/// Watches who is there: at barriers, and to fill shared memory.
class Convergence : public Observer {
public:
  Convergence(FixedLaunch &fixed, Replayed &faults);

  bool wants(const Step &step) const override;
  void observe(Replay &replay, const Moment &moment) override;
  void skip(llvm::ArrayRef<Step> steps) override;

private:
  /// A thread at a barrier.
  struct Arrival {
    const Step *step = nullptr;
    Thread thread;
  };
  /// A barrier that a test of data may keep one thread from, and not another.
  struct DataBarrier {
    const Step *step = nullptr;
    size_t arrives = 0;
    size_t misses = 0;
  };
  struct Slot {
    bool isWritten = false;
    uint16_t skippedBy = 0;
    const Step *skippedWrite = nullptr;
  };
  struct Shared {
    int64_t unit = 0;
    bool isUnknown = false; ///< Any slot may have been written.
    bool isDecided = false; ///< One verdict an array is enough.
    bool isReadByData = false;
    ShadowMemory<Slot> slots;
  };

  void barrier(Replay &replay, const Moment &moment);
  void barrierOnData(Replay &replay, const Moment &moment);
  void barrierInLoop(Replay &replay, const Moment &moment);
  void goOnWithoutData(Replay &replay, const Moment &moment);
  void goOn(Replay &replay, const Moment &moment);
  void barrierInUnevenLoop(Replay &replay, const Moment &moment, const Step &loop);
  /// Keeps one clear failure for each barrier, and one that is not.
  void diverge(const Fails &fails, const Divergence &divergence);

  // Defined in `unwritten_reads.cpp`.
  void write(Replay &replay, const Moment &moment, Shared &shared);
  bool isShuffledApart(const Step &read, size_t lane) const;
  void read(Replay &replay, const Moment &moment, Shared &shared);
  void reportUnwritten(Replay &replay, const Moment &moment, Shared &shared, size_t lane,
                       int64_t offset);
  bool mayBeFilledInOtherBranch(Terms &terms, const Step &read) const;
  void readByData(const Step &step, Shared &shared);

  FixedLaunch &fixed;
  Replayed &faults;
  llvm::DenseMap<const Object *, Shared> objects;
  const Step *firstBarrier = nullptr;
  bool hasConditionalBarrier = false;
  std::vector<Arrival> missed; ///< For each thread, the barrier that it missed and who came.
  llvm::SmallMapVector<Term, DataBarrier, 2> onData; ///< By the test.
  llvm::SmallPtrSet<const Step *, 4> examinedLoops;
  llvm::SmallPtrSet<const Step *, 4> reported;
  llvm::SmallPtrSet<const Step *, 4> doubted;
};

} // namespace cudalint
