#pragma once

#include "analysis/eval/evaluator.h"

namespace cudalint {

/// A scalar that a loop changes.
struct Evaluator::Carried {
  enum class Law : uint8_t {
    Unknown,
    Stride,  ///< It grows by `step` each turn.
    Halving, ///< It is shifted right by `step` bits each turn.
    Doubling,
    Swap,    ///< It trades places with `partner`.
    Derived, ///< It is set afresh from the others.
  };

  Object *object = nullptr;
  Int offset = 0;
  const Type *type = nullptr;
  Term initial = nullptr;
  /// Its value as a turn begins. For a pointer, its distance from `initial`.
  Term placeholder = nullptr;
  Term start = nullptr;          ///< Its value as a turn begins, in terms of `placeholder`.
  Term next = nullptr;           ///< Its value as that turn ends.
  bool changesOnLeaving = false; ///< A path that jumps out of the loop sets it.
  Law law = Law::Unknown;
  Term step = nullptr;
  size_t partner = 0;

  Term address(Terms &terms) const { return terms.add(terms.address(object), offset); }
};

/// What one trial turn showed of a loop.
struct Evaluator::LoopStudy {
  /// Memory that changes in ways that are not followed, from `offset` on.
  struct Region {
    Object *object = nullptr;
    Term offset = nullptr;
    Term length = nullptr;
  };

  std::vector<Carried> cells;
  std::vector<Region> regions;
  Term test = nullptr;  ///< In terms of the placeholders.
  size_t firstFact = 0; ///< Of those that the loop states.
  unsigned serial = 0;
  int64_t cost = 0;
  bool repeats = true;
  bool usesCuda = false;
  bool allocates = false;
};

} // namespace cudalint
