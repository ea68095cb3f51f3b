// A loop is a few exact iterations, then a summary iteration whose counter stands for the others.
#pragma once

#include "analysis/eval/loop_summary.h"

namespace cudalint {

class Loops : EvaluatorPart {
public:
  using EvaluatorPart::EvaluatorPart;

  /// `breakLabel` is that of the block which holds just this loop.
  void loop(const Node &node, int64_t breakLabel);

  unsigned depth = 0;

private:
  Term testInIteration(const Node &node, const LoopSummary *summary, Term iteration);
  unsigned iterationsToUnroll(const Node &node, const LoopSummary &summary);
  bool exactIteration(const Node &node, bool mayBeUndecided, llvm::SmallVectorImpl<Term> &exits);
  void summaryIteration(const Node &node, LoopSummary &summary, int64_t breakLabel);
  void blurJumps(size_t firstJump, Term entry, Term counter, int64_t breakLabel);
  void restrictToReachedIterations(size_t firstStep, unsigned firstOrder, Term survives,
                                   Term counter);
  void leaveLoop(LoopSummary &summary, Term entered, Term iterations);
};

} // namespace cudalint
