// Finds out what a loop changes, and by which recurrence, by running one iteration on placeholders
// and undoing it.
#pragma once

#include "analysis/eval/part.h"

namespace cudalint {

/// A scalar that a loop changes.
struct Carried {
  enum class Recurrence : uint8_t {
    Unknown,
    Stride,  ///< It grows by `step` each iteration.
    Halving, ///< It is shifted right by `step` bits each iteration, rounded as `roundsUp` says.
    Doubling,
    Swap,    ///< It trades places with `partner`.
    Cycle,   ///< It comes back to where it began after a few iterations, as a stage's number does.
    Derived, ///< It is set afresh from the others.
  };

  Object *object = nullptr;
  Int offset = 0;
  const Type *type = nullptr;
  Term initial = nullptr;
  /// Its value as an iteration begins. For a pointer, its distance from `initial`.
  Term placeholder = nullptr;
  Term start = nullptr;          ///< Its value as an iteration begins, in terms of `placeholder`.
  Term next = nullptr;           ///< Its value as that iteration ends.
  bool changesOnLeaving = false; ///< A path that jumps out of the loop sets it.
  Recurrence recurrence = Recurrence::Unknown;
  Term step = nullptr;
  bool roundsUp = false;
  size_t partner = 0;

  Term address(Terms &terms) const { return terms.add(terms.address(object), offset); }
};

class LoopSummary : EvaluatorPart {
public:
  LoopSummary(Evaluator &evaluator, const Node &loop);

  /// A cell's value as the iteration with this number begins; after an unknown number if it is
  /// null.
  Term valueInIteration(const Carried &cell, Term iteration) const;
  /// Puts memory in that state.
  void enterIteration(Term iteration);
  /// Adds the writes since `mark`. True if one may change which paths an iteration takes.
  bool collectChanges(size_t mark, unsigned firstObject);

  /// A pointer that each iteration of a loop over the whole grid moves by the loop's own index.
  const Carried *driftingPointer() const;

  /// Whether it fills one of the thread's own arrays with pointers.
  bool fillsPointerTable() const;

  std::vector<Carried> cells;
  Term test = nullptr; ///< In terms of the placeholders.
  int64_t cost = 0;    ///< Of one iteration, in nodes.
  bool repeats = true;
  bool usesCuda = false;
  bool allocates = false;

private:
  /// Memory that changes in ways that are not followed, from `offset` on.
  struct Region {
    Object *object = nullptr;
    Term offset = nullptr;
    Term length = nullptr;
  };

  bool probeIteration(const Node &node);
  void findRecurrences(unsigned firstNew);
  /// Its values in turn, from the initial one. Empty if it does not soon come back to that.
  llvm::SmallVector<Term, 4> cycleOf(const Carried &cell) const;
  Term unknownCarried(const Carried &cell, Term iteration) const;
  void keepChecksOfOption(Term option) const;

  std::vector<Region> regions;
  size_t firstFact; ///< Of those that the loop states.
  unsigned serial;
};

} // namespace cudalint
