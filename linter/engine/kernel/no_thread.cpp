#include "engine/kernel/no_thread.h"

namespace cudalint {

Decision<OneStep> noThread(Engine &engine, const Run &run, const Step &step,
                           llvm::function_ref<Term(FixedLaunch &)> goal,
                           llvm::function_ref<Fails(FixedLaunch &, const Answer &)> describe) {
  Decision<OneStep> worst{tried, {&step}, step.place};
  if (engine.samples(run).empty())
    worst.verdict = engine.unreached(run.launch);
  for (FixedLaunch &fixed : engine.samples(run)) {
    const Term fault = goal(fixed);
    const Answer answer = engine.solve(run.launch, fault);
    if (answer)
      worst.verdict = describe(fixed, answer);
    else if (answer.isUnknown() && !worst.failure())
      worst.verdict =
          Unknown{fault->has(OnData) ? Reason::DataTest : Reason::HardCondition, step.place};
    if (worst.isClearFailure())
      break;
  }
  return worst;
}

} // namespace cudalint
