// What CUB documents of a block's reduction and scan: the block has the width that their type
// names, and a reduction's result is undefined in all threads but the first.
#include "analysis/trace/events.h"
#include "analysis/trace/guards.h"
#include "engine/engine.h"
#include "engine/evidence.h"
#include "engine/witnesses.h"

namespace cudalint {
namespace {

Verdict fitsBlock(Engine &engine, const Run &run, const Collective &call) {
  Terms &terms = engine.terms;
  const Int width = call.block[0];
  // Where it is built for one row, each row may have storage of its own.
  const auto fitsAlong = [&](size_t axis) {
    return call.block[axis] == 1 || run.launch.block[axis]->is(call.block[axis]);
  };
  if (width <= 0 || !fitsAlong(1) || !fitsAlong(2))
    return Unknown{Reason::UnknownBlock, call.place};
  if (run.launch.block[0]->is(width))
    return proved;
  if (run.launch.isSynthetic)
    return Unknown{Reason::NoLaunch, call.place};
  if (engine.samples(run).empty())
    return engine.unreached(run.launch);
  for (FixedLaunch &fixed : engine.samples(run)) {
    const bool isWider = fixed.block[0] > width;
    if (!isWider && !(call.needsFullBlock && fixed.block[0] < width))
      continue;
    const Term takesPart = terms.both(
        call.when, terms.compare(Kind::AtLeast, run.launch.run->threadIdx[0], isWider ? width : 0));
    if (engine.solve(run.launch, withDataTests(terms, fixed(takesPart), true)))
      return failingInBlock(fixed, {}, {})
          .under(Circumstance::MadeUpArguments, isInMadeUpCode(call));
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
    if (engine.samples(run).empty())
      return Decision<CollectiveFault>{engine.unreached(run.launch), {&call}, call.place};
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
    decisions.push_back({fitsBlock(engine, run, call), {&call}, call.place});
    if (const auto store = call.total ? storeOfOthersTotal(engine, run, call) : std::nullopt)
      decisions.push_back(*store);
  }
  return decisions;
}

} // namespace cudalint
