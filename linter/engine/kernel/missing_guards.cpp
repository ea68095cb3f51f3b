// Whether a kernel writes at a thread's own index with no bound at all.
#include "analysis/terms/rounding.h"
#include "analysis/trace/guards.h"
#include "engine/engine.h"
#include "engine/witnesses.h"

namespace cudalint {
namespace {

/// Whether the element is `blockIdx.x * blockDim.x + threadIdx.x` and no more than that.
bool isAtThreadId(Terms &terms, const KernelRun &run, const Step &step) {
  const Term id = terms.add(terms.multiply(run.blockIdx[0], run.block[0]), run.threadIdx[0]);
  const Int stride = coefficientOf(step.offset, run.threadIdx[0]);
  if (stride > 0)
    return !terms.linear({step.offset, id}, {1, -stride}, 0)->has(OnCoordinates | OnData);
  // An unsigned index is wrapped while the grid is unknown.
  return llvm::any_of(step.offset->operands,
                      [&](Term part) { return part->kind == Kind::Wrap && (*part)[0] == id; });
}

/// One that an extent of the launch is made from, with no rounding, is a bound without being used.
const Variable *unusedSize(Terms &terms, const Launch &launch) {
  const auto shapesLaunch = [&](Term variable) {
    return mentions(launch.grid[0], variable) || mentions(launch.block[0], variable);
  };
  for (const auto [parameter, argument] : llvm::zip(launch.kernel->parameters, launch.arguments))
    if (!parameter->isUsed && mayBeSize(*parameter) && !launch.kernel->hasErrors &&
        !isSameValue(argument, launch.block[0]) &&
        (launch.grid[0]->has(OnHavoc) ? !isSameValue(argument, launch.grid[0])
                                      : llvm::none_of(terms.hostVariables(argument), shapesLaunch)))
      return parameter;
  return nullptr;
}

} // namespace

Decision<MissingGuard> decide(Engine &engine, const WritesGuarded &run) {
  const Launch &launch = run.launch;
  const Function &kernel = run.kernel();
  const Step *step = llvm::find_if(run.steps(), [&](const Step &made) {
    return made.writes() && isUnguarded(made, 0) && !made.when->has(OnThread) &&
           isAtThreadId(engine.terms, *launch.run, made);
  });
  if (step == run.steps().end())
    return {proved};
  const bool isGridOpen =
      launch.isSynthetic || (!step->object->size && !launch.grid[0]->isConstant() &&
                             !roundingOf(engine.terms, launch.grid[0]));
  MissingGuard missing{{step}, isGridOpen ? unusedSize(engine.terms, launch) : nullptr};
  missing.hasNoLaunch = !missing.unusedSize && launch.isSynthetic && !run.trace.hasHiddenCallers &&
                        !kernel.hasCLinkage && !engine.analysis.program.isUsedElsewhere(&kernel);
  return {
      practice().under(Circumstance::ReliesOnLaunch, !missing.unusedSize && !missing.hasNoLaunch),
      missing};
}

} // namespace cudalint
