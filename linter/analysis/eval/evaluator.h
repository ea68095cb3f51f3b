// Runs code symbolically, host code into kernels, and writes its trace. There is one state: a
// branch only changes the path condition under which the next statements act.
#pragma once

#include "analysis/eval/budget.h"
#include "analysis/eval/calls.h"
#include "analysis/eval/control.h"
#include "analysis/eval/launches.h"
#include "analysis/eval/loops.h"
#include "analysis/eval/operators.h"
#include "analysis/eval/slice.h"
#include "analysis/eval/storage.h"
#include "analysis/program.h"

namespace cudalint {

/// Evaluates loads, stores and leaves itself, and hands every other operation to one of its parts.
class Evaluator {
public:
  Evaluator(Program &program, Terms &terms, Trace &trace, Budget &budget);

  Term evaluate(const Node &node);
  Term condition(const Node &node);

  Program &program;
  Budget &budget;
  Slice *slice = nullptr; ///< Null if all of the entry point matters.
  Machine machine;
  int64_t nodesLeft;        ///< For the entry point's host code, or for the kernel that is running.
  int64_t nodesAfterLaunch; ///< The rest of the entry point's, which its first launch releases.
  const int64_t fewNodes;   ///< With no more left, host code that does not use CUDA is passed over.
  int64_t nodesEvaluated = 0;

  Control control{*this};
  Loops loops{*this};
  Calls calls{*this};
  Launches launches{*this};
  Operators operators{*this};
  Storage storage{*this};

private:
  bool spend();
  Term dispatch(const Node &node);
  Term load(const Node &node);
  Term assigned(const Node &node, bool accumulates);
  void putAside(Term value, const Node &source);
  bool isUnreadResult(const Node &store);
  Term store(const Node &node);
  Term update(const Node &node);
  Term copy(const Node &node);
  Term unknownCode(const Node &node);
  Term discard(const Node &node);
  Term allocate(const Node &node);
  Term assembly(const Node &node);
  Term assertion(const Node &node);
  Term nothing() const { return terms.truth(false); }

  Terms &terms;
  std::vector<Term> oldValues;
  llvm::DenseMap<const Node *, Object *> strings;
};

} // namespace cudalint
