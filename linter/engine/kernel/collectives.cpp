// What CUB documents of a block's reduction and scan: the block has the width that their type
// names, and a reduction's result is undefined in all threads but the first.
#include "analysis/trace/events.h"
#include "analysis/trace/guards.h"
#include "engine/engine.h"
#include "engine/witnesses.h"

namespace cudalint {
namespace {

bool isInMadeUpCode(const Run &run, const Collective &call) {
  return run.kernel().hasMadeUpArguments || call.stack->callee->hasMadeUpArguments;
}

Verdict fitsBlock(Engine &engine, const Run &run, const Collective &call) {
  Terms &terms = engine.terms;
  if (run.launch.block[0]->is(call.width))
    return proved;
  if (engine.samples(run).empty())
    return engine.unreached(run.launch);
  for (FixedLaunch &fixed : engine.samples(run)) {
    const bool isWider = fixed.block[0] > call.width;
    if (!isWider && !(call.needsFullBlock && fixed.block[0] < call.width))
      continue;
    const Term takesPart =
        terms.both(call.when, terms.compare(Kind::AtLeast, run.launch.run->threadIdx[0],
                                            isWider ? call.width : 0));
    if (engine.solve(run.launch, withDataTests(terms, fixed(takesPart), true)))
      return failingInBlock(fixed, {}, {})
          .under(Circumstance::MadeUpArguments, isInMadeUpCode(run, call));
  }
  return tried;
}

/// A choice may drop the total in the very threads that lack it.
bool isMadeFrom(Term value, Term total, llvm::SmallPtrSetImpl<Term> &seen) {
  return value == total ||
         (value->kind != Kind::Choice && value->has(OnData) && seen.insert(value).second &&
          llvm::any_of(value->operands, [&](Term part) { return isMadeFrom(part, total, seen); }));
}

/// Where all threads store to one element, there is a race to report.
std::optional<Decision<CollectiveFault>> storeOfOthersTotal(Engine &engine, const Run &run,
                                                            const Collective &call) {
  Terms &terms = engine.terms;
  const Term isLater = terms.isNonZero(run.launch.run->threadIdx[0]);
  llvm::SmallPtrSet<Term, 32> seen;
  for (const Step &step : after(run.launch.run->steps, call)) {
    if (!isGlobalAccess(step) || !step.writes() || !step.value || !step.offset->has(OnThread) ||
        !isMadeFrom(step.value, call.total, seen))
      continue;
    seen.clear();
    for (FixedLaunch &fixed : engine.samples(run))
      if (const Answer answer =
              engine.solve(run.launch, asEvidence(terms, fixed(terms.both(step.when, isLater)))))
        return Decision<CollectiveFault>{
            failing(fixed, {}, {fixed.threadIn(answer)}).under(Circumstance::Practice),
            {&call, &step},
            step.place};
  }
  return std::nullopt;
}

} // namespace

Decisions<CollectiveFault> decide(Engine &engine, const CollectivesFit &run) {
  Decisions<CollectiveFault> decisions;
  std::set<std::tuple<Place, const CallSite *, Term>> asked;
  for (const Collective &call : run.launch.run->collectives) {
    if (!asked.emplace(call.place, call.stack, call.when).second)
      continue;
    if (call.width > 0 && !run.launch.isSynthetic)
      decisions.push_back({fitsBlock(engine, run, call), {&call}, call.place});
    if (const auto store = call.total ? storeOfOthersTotal(engine, run, call) : std::nullopt)
      decisions.push_back(*store);
  }
  return decisions;
}

} // namespace cudalint
