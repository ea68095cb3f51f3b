// A launch evaluates its kernel for one symbolic thread. One like an earlier one reuses that run.
#pragma once

#include "analysis/eval/part.h"
#include "analysis/terms/conditions_seen.h"
#include <map>

namespace cudalint {

class Launches : EvaluatorPart {
public:
  using EvaluatorPart::EvaluatorPart;

  void launch(const Node &node);
  /// `kernel` may be a choice among several.
  void launchEach(Term kernel, Launch made);

private:
  struct Earlier {
    const KernelRun *run = nullptr;
    ConditionsSeen conditions;
  };

  void launchOne(Launch made);
  void findRun(Launch &made);
  std::vector<Term> signatureOf(const Launch &made);
  const KernelRun *runKernel(const Launch &made);

  std::map<std::vector<Term>, Earlier> bySignature;
  llvm::SmallPtrSet<const Function *, 8> kernelsRun;
};

} // namespace cudalint
