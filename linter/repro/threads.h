// Questions about the threads of one launch, once the host's values and the data are chosen.
#pragma once

#include "engine/solve/solver.h"
#include "repro/situation.h"

namespace cudalint {

/// Element `i` of a buffer holds `first + i * step`.
struct Pattern {
  const Type *type = nullptr; ///< Null for zeros.
  Int first = 0;
  Int step = 0;
};
using Patterns = std::map<const Object *, Pattern>;

class Threads {
public:
  /// Unlike a `FixedLaunch`, it takes a shape that the runtime refuses: a cure may make that run.
  Threads(Situation &situation, const Launch &launch, const Patterns &patterns);

  /// It still depends on data where a kernel has computed that.
  Term fixed(Term term) { return tighten(situation.fixed(withData(term))); }
  /// Whether some thread meets `condition`, if the data that is not known lets it.
  Answer find(Term condition);
  /// The most that `value` is where `condition` holds, or -1. Nothing if that is not settled.
  std::optional<Int> greatest(Term value, Term condition);

private:
  Term withData(Term term);

  Situation &situation;
  Terms &terms;
  const Patterns &patterns;
  Substitution tighten;
  llvm::DenseMap<Term, Term> filled;
  Solver solver;
};

} // namespace cudalint
