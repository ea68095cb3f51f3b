#pragma once

#include "analysis/terms/terms.h"

#include <llvm/ADT/MapVector.h>

#include <map>
#include <memory>

namespace cudalint {

struct Answer {
  enum class Result : uint8_t { Impossible, Unknown, Found };

  Result result = Result::Unknown;
  llvm::MapVector<Term, Int> values; ///< Checked by plain evaluation.

  bool isImpossible() const { return result == Result::Impossible; }
  bool isUnknown() const { return result == Result::Unknown; }
  explicit operator bool() const { return result == Result::Found; }
  /// Variables that the question left free take their least value.
  std::optional<Int> valueOf(Term term) const;
};

class Z3Solver;

/// Finds values of the thread coordinates and loop counters under which a condition holds.
/// Intervals and bisection settle most questions, with the first such thread; Z3 gets the rest.
class Solver {
public:
  Solver();
  ~Solver();
  Solver(const Solver &) = delete;
  Solver &operator=(const Solver &) = delete;

  /// Each kernel has its own credit for hard questions.
  Answer solve(Term goal, Place kernel);

private:
  struct Credit {
    unsigned searchesInVain = 0;
    int forZ3 = 28; ///< An answer costs 1, and a question in vain far more.
  };

  std::unique_ptr<Z3Solver> z3; ///< Made on first use: most files never need it.
  std::map<Place, Credit> credits;
  llvm::DenseMap<Term, Answer> answers;
};

/// `condition` with each test of a kernel's unknown data taken to come out as `outcome`.
Term withDataTests(Terms &terms, Term condition, bool outcome);
/// The part of `condition` that may be claimed to hold. Data that is the same for all threads may
/// be anything, but data that differs may be just what keeps a thread out.
Term asEvidence(Terms &terms, Term condition);

} // namespace cudalint
