// Questions about several threads are answered by playing a kernel's steps for every thread of a
// block. The cost is linear in the steps, and every witness is two real threads.
#pragma once

#include "engine/threads/lanes.h"

namespace cudalint {

/// One step in one iteration, as all threads of the block take it.
struct Moment {
  const Step *step = nullptr;
  LaneValues must; ///< The threads that take it whatever the data is.
  LaneValues may;  ///< Those that take it for some data.
};

class Replay;

class Observer {
public:
  virtual ~Observer() = default;
  /// Steps that no observer wants are not played, nor loops that hold only such steps.
  virtual bool wants(const Step &step) const = 0;
  virtual void observe(Replay &replay, const Moment &moment) = 0;
  /// Some iterations of the loop that holds these steps are left out, or may not have happened.
  virtual void skip(llvm::ArrayRef<Step> steps) = 0;
};

class Replay {
public:
  /// Plays at most `mostIterations` iterations of a loop, and then its last.
  Replay(Terms &terms, FixedLaunch &fixed, const Triple &block, int64_t mostIterations);

  /// Adds its cost to `spent`. Returns false if the budget left out a step, or a loop's last
  /// iteration.
  [[nodiscard]] bool run(llvm::ArrayRef<Observer *> observers, int64_t &spent) {
    return run(observers, spent, 0, steps.size());
  }
  /// The same for the steps from `begin` to `end`, in the first iteration of the loops around them.
  [[nodiscard]] bool run(llvm::ArrayRef<Observer *> observers, int64_t &spent, size_t begin,
                         size_t end);

  /// Pays for more work on one step. False if that spends the budget.
  bool afford(int64_t more);
  LaneValues values(Term term) { return lanes(fixed(term)); }
  /// The threads that may go on to use the result of a step.
  LaneValues usersOf(const Step &step);
  /// The threads that take a step for any data that lets their block take `gate`.
  LaneValues takersPast(const Step &gate, const Step &step);
  Thread thread(size_t lane) const { return {block, lanes.coordinates(lane)}; }

  Terms &terms;
  FixedLaunch &fixed;
  Triple block;
  Lanes lanes;
  std::vector<const Step *> repeatedLoops; ///< Those that were played twice to their ends.

private:
  void play(size_t begin, size_t end);
  void playLoop(size_t begin);
  bool runsIteration(const Step &loop, int64_t iteration);
  std::pair<Term, Term> conditionsOf(const Step &step);
  int64_t work() const;
  bool isExhausted() const { return work() > allowance; }

  llvm::ArrayRef<Step> steps;
  llvm::ArrayRef<Observer *> observers;
  std::vector<size_t> wantedBefore; ///< For each step, how many earlier ones some observer wants.
  llvm::DenseMap<Term, std::pair<Term, Term>> conditions;
  llvm::DenseMap<std::pair<Term, Term>, Term> conditionsPast;
  int64_t mostIterations;
  bool isWhole = true;
  int64_t laneSteps = 0;
  int64_t allowance = 0; ///< The work at which the current loop is cut short.
};

} // namespace cudalint
