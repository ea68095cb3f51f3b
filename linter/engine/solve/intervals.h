#pragma once

#include "analysis/terms/terms.h"

namespace cudalint {

/// The ranges that terms have where a condition holds. Nominal ranges are taken at their word, so
/// this is for terms whose host variables are fixed.
class Intervals {
public:
  /// Returns false if the condition cannot hold.
  bool assume(Term condition);
  void restrict(Term term, Range range);
  Range of(Term term);

private:
  bool narrow(Term term, Range range, unsigned depth);
  Range ofSum(Term sum, Range plain);
  Range ofCondition(Term condition, llvm::ArrayRef<Range> operands);

  llvm::SmallDenseMap<Term, Range, 16> facts;
  llvm::SmallVector<Term, 8> sums; ///< Those among the facts.
  llvm::SmallDenseMap<Term, Range, 32> known;
};

} // namespace cudalint
