#pragma once

#include "engine/solve/solver.h"

namespace z3 {
class context; // NOLINT(readability-identifier-naming)
} // namespace z3

namespace cudalint {

/// Asks Z3 about integers, under a limit on its work rather than on time.
class Z3Solver {
public:
  Z3Solver();
  ~Z3Solver();
  Z3Solver(const Z3Solver &) = delete;
  Z3Solver &operator=(const Z3Solver &) = delete;

  Answer solve(Term goal, llvm::ArrayRef<Term> variables);

private:
  std::unique_ptr<z3::context> context;
};

} // namespace cudalint
