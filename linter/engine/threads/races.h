#pragma once

#include "analysis/limits.h"
#include "engine/obligations.h"
#include "engine/threads/copies_in_flight.h"
#include "engine/threads/replay.h"
#include "engine/threads/shadow_memory.h"

#include <map>

namespace cudalint {

/// Remembers who last touched each element, and so meets every race at its later access.
class RaceFinder : public Observer {
public:
  RaceFinder(FixedLaunch &fixed, bool isShared, Decisions<Race> &races);

  bool hasSubjects() const { return !subjects.empty(); }
  /// Whether a thread has gone outside an object.
  bool hasLeftBounds() const { return leftBounds; }
  /// What is played next is another block of the same grid.
  void beginBlock();

  bool wants(const Step &step) const override;
  void observe(Replay &replay, const Moment &moment) override;
  void skip(llvm::ArrayRef<Step> steps) override;

private:
  /// A moment, as much of it as a witness needs.
  struct Instance {
    const Step *step = nullptr;
    Triple block{};
    std::vector<std::pair<Term, int64_t>> iterations;
    unsigned blockNumber = 0;
  };
  struct Touch {
    uint32_t instance = 0; ///< 0 for none. Later ones have higher numbers.
    uint16_t lane = 0;
  };
  struct Cell {
    Touch write;
    std::array<Touch, 2> reads;
    int64_t value = 0;
    bool isWrittenAlike = false; ///< Several threads stored the same value.
    uint32_t group = 0;          ///< Of the write, if that is asynchronous.
  };
  struct Subject {
    int64_t unit = 0;                             ///< The bytes of one cell.
    std::map<unsigned, ShadowMemory<Cell>> cells; ///< By the grid's phase.
    Touch byData;                                 ///< The last write at an index from data.
    Touch readByData;                             ///< The last read at such an index.
    bool hasWritesThatMeet = false;
    Touch coverage; ///< The last write that fills many elements, by threads or by iterations.
  };

  static bool isSameWarp(size_t left, size_t right) {
    return left / lanesPerWarp == right / lanesPerWarp;
  }

  void addSubjects(llvm::ArrayRef<Step> steps);
  bool areUnordered(Touch earlier, Touch later) const {
    return areUnordered(earlier, earlier.instance, later);
  }
  /// `done` is the time by which the earlier one had taken effect.
  bool areUnordered(Touch earlier, uint32_t done, Touch later) const;
  bool isWriteUnordered(const Cell &cell, Touch later) const;
  bool isInFlight(const Cell &cell) const;
  void touchCells(Replay &replay, const Moment &moment, Subject &subject, Term offset,
                  bool isKnown);
  void read(Replay &replay, Cell &cell, Touch touch, std::optional<Int> offset);
  void write(Replay &replay, Cell &cell, Touch touch, std::optional<Int> offset, int64_t value);
  void accessByData(Replay &replay, const Moment &moment, Subject &subject);
  void accessWithZeroData(Replay &replay, const Moment &moment, Subject &subject);
  void conflict(Replay &replay, Touch earlier, Touch later, std::optional<Int> offset,
                Race::Lacks lacks = Race::Lacks::Order);
  /// Records a conflict that does no harm, or may do none, once for each step.
  void noteHarmless(Touch earlier, Touch later, Circumstance why);
  /// `term`, which is fixed if `isFixed`, for the thread and the iterations of a touch.
  Term placed(Replay &replay, Touch touch, Term term, bool isFixed) const;
  bool canBothHappen(Replay &replay, Touch earlier, Touch later) const;
  bool storeOtherResults(Replay &replay, Touch earlier, Touch later);
  bool isMisalignedBefore(Replay &replay, Touch touch) const;
  bool isHandedOver(Touch earlier, Touch later) const;
  bool holdsForAnyInput(Replay &replay, Touch earlier, Touch later,
                        llvm::ArrayRef<Term> inputs) const;
  const Step &stepOf(Touch touch) const { return *instances[touch.instance].step; }

  FixedLaunch &fixed;
  bool isShared;
  Decisions<Race> &races;
  llvm::DenseMap<const Object *, Subject> subjects;
  llvm::SmallPtrSet<const Object *, 4> fenced; ///< Those that a protocol of fences may protect.
  std::vector<Instance> instances{1};
  unsigned blockNumber = 0;
  unsigned gridPhase = 0;
  uint32_t lastBarrier = 0; ///< That any thread took.
  bool leftBounds = false;
  /// When a lane last met its tile of 1, 2, 4, 8, 16 and 32 lanes.
  using TileSyncs = std::array<uint32_t, 6>;
  std::vector<TileSyncs> lastWarpSync;
  /// A barrier in a branch that only other threads take does not order a thread's accesses.
  std::vector<uint32_t> lastOwnBarrier;
  CopiesInFlight copies;
  llvm::SmallPtrSet<const Step *, 4> readsBesideAtomics; ///< Those that expect to meet one.
  std::map<std::tuple<const Step *, const Step *, bool>, unsigned> attempts;
  llvm::SmallPtrSet<const Step *, 4> harmless;
  /// What `storeOtherResults` said of a step, and of two blocks or two warps of one.
  std::map<std::tuple<const Step *, unsigned, unsigned, Int, Int>, bool> otherResults;
};

} // namespace cudalint
