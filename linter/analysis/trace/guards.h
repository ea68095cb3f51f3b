// What the rules on grids and their fixes take for a kernel's guard, such as `if (i < n)`.
#pragma once

#include "analysis/trace/trace.h"

namespace cudalint {

inline bool isGlobalAccess(const Step &step) {
  return step.isAccess() && step.object && step.object->isGlobalMemory();
}

inline bool isSharedAccess(const Step &step) { return step.isAccess() && step.isInShared(); }
inline bool writesShared(const Step &step) { return step.writes() && step.isInShared(); }

/// Whether a step accesses global memory by thread and by the block's place on `axis`, under no
/// condition on that place.
inline bool isUnguarded(const Step &step, unsigned axis) {
  return isGlobalAccess(step) && step.offset->has(OnThread) &&
         step.offset->has(onBlockAxis(axis)) && !step.when->has(onBlockAxis(axis));
}

/// The first access under a condition on the block's place on `axis`. Null if there is none.
inline const Step *firstGuarded(const KernelRun &run, unsigned axis) {
  for (const Step &step : run.steps)
    if (step.isAccess() && step.when->has(onBlockAxis(axis)))
      return &step;
  return nullptr;
}

/// The parts of a path condition that `isWanted` picks.
inline llvm::SmallVector<Term, 4> testsIn(Term when, llvm::function_ref<bool(Term)> isWanted) {
  return llvm::to_vector<4>(llvm::make_filter_range(conjuncts(when), isWanted));
}

/// Whether a test is of what all threads of a block load alike, as in `if (slot[blockIdx.x] < 0)`.
inline bool picksWholeBlocks(Term test) {
  return test->has(OnData) && !test->has(OnThread | OnCounter | OnExchange);
}

/// Whether a guard could compare an index with this parameter.
inline bool mayBeSize(const Variable &parameter) {
  return parameter.type->isInteger() && !parameter.type->isEnum && !parameter.name.empty();
}

} // namespace cudalint
