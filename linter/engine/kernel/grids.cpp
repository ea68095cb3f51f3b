// Whether a grid has a thread for each element that it is worked out from.
#include "analysis/limits.h"
#include "analysis/trace/events.h"
#include "analysis/trace/guards.h"
#include "engine/kernel/tails.h"
#include "engine/solve/starting_values.h"
#include "engine/witnesses.h"

namespace cudalint {
namespace {

/// Whether the block's place counts by itself, and not only by what is loaded there.
bool goesByBlock(Term term, unsigned axis) {
  bool isByBlock = false;
  forEachSubterm(term, onBlockAxis(axis),
                 [&](Term part) { isByBlock |= part->role == Role::Block; });
  return isByBlock;
}

/// Whether each block takes its own piece of an axis and no more, so that the grid decides the
/// work.
bool worksBlockByBlock(const KernelRun &run, unsigned axis) {
  const auto strides = [&](const Step &step) {
    return step.kind == Step::Kind::LoopBegin && step.when->has(onBlockAxis(axis)) &&
           llvm::any_of(conjuncts(step.when), [&](Term part) {
             return goesByBlock(part, axis) && mentions(part, step.value);
           });
  };
  const auto isByThread = [&](const Step &step) {
    return step.isAccess() && step.offset->has(onBlockAxis(axis)) &&
           step.offset->has(onThreadAxis(axis));
  };
  return !run.readsGridDim[axis] && !run.isPartial && llvm::any_of(run.steps, isByThread) &&
         llvm::none_of(run.steps, strides);
}

/// Whether the guard would let the block after the last one work.
bool admitsAnotherBlock(Engine &engine, FixedLaunch &fixed, const Step &guarded, unsigned axis) {
  Terms &terms = engine.terms;
  const Term when = substitute(terms, guarded.when, fixed.launch->run->blockIdx[axis],
                               terms.number(fixed.grid[axis]));
  return !engine.solve(*fixed.launch, withDataTests(terms, fixed(when), true)).isImpossible();
}

Decision<Tail> covers(Engine &engine, const Run &run, const Rounding &rounding, unsigned axis) {
  const Launch &launch = run.launch;
  const Step *guarded = firstGuarded(*launch.run, axis);
  // A value of unknown origin counts as the size only if the kernel's guard takes it for that too.
  const auto isUnclear = [&](Term input) {
    return isComputedFrom(launch.grid[axis], input) &&
           (input->has(OnCarried) ||
            (input->has(OnHavoc) && !(guarded && mentions(guarded->when, input))));
  };
  if (engine.samples(run).empty())
    return {engine.unreached(launch)};
  Decision<Tail> worst{tried};
  for (FixedLaunch &fixed : engine.samples(run)) {
    const Tail tail = tailOf(fixed, rounding, axis);
    if (tail.divisor < 2 || fixed.block[axis] < 2 || tail.divisor % fixed.block[axis] != 0 ||
        tail.blocks * tail.divisor >= tail.size ||
        (guarded && !admitsAnotherBlock(engine, fixed, *guarded, axis)))
      continue;
    const Variables inputs = fixed.scenario.inputsOf({rounding.size, rounding.divisor});
    Fails fails = failing(fixed, inputs, {})
                      .needing(dividesEvenly(engine.terms, rounding))
                      .under(Circumstance::TailConsidered,
                             isTailConsidered(engine.terms, run, rounding, axis))
                      .under(Circumstance::UnknownValue, llvm::any_of(inputs, isUnclear));
    fails.under(Circumstance::CallersChoose,
                fails.isClear() && !inputs.empty() &&
                    (!engine.areInputsFree(run.trace) || llvm::any_of(inputs, isPitch)));
    if (fails.isClear())
      return {fails, tail};
    worst = {fails, tail};
  }
  return worst;
}

/// Whether another axis or another launch goes by the same sizes in a way that may take the rest.
bool mayLeaveRestToOthers(Terms &terms, const Run &run, llvm::ArrayRef<Term> sizes, unsigned axis) {
  const auto goesBySize = [&](Term part) {
    return llvm::any_of(sizes, [&](Term size) { return mentions(part, size); });
  };
  const Launch &own = run.launch;
  return goesBySize(own.grid[(axis + 1) % 3]) || goesBySize(own.grid[(axis + 2) % 3]) ||
         isInLaterIteration(terms, own) ||
         llvm::any_of(run.trace.launches, [&](const Launch &other) {
           const bool isSameWork = other.kernel == own.kernel && other.grid == own.grid &&
                                   other.arguments == own.arguments;
           return !isSameWork && mayBothHappen(terms, own, other) &&
                  (other.kernel == own.kernel || other.grid[axis] == own.grid[axis] ||
                   goesBySize(terms.given(other.when, own.when)));
         });
}

/// A grid with a cap has no block for what lies beyond, and nothing strides over that.
Decision<Tail> coversBeyondCap(Engine &engine, const Run &run, const Rounding &rounding, Int cap,
                               unsigned axis) {
  Terms &terms = engine.terms;
  const Launch &launch = run.launch;
  const Step *guarded = firstGuarded(*launch.run, axis);
  const Int tile = rounding.divisor->constant().value_or(0);
  const Int reach = cap * tile;
  // A cap at the limit of the grid or of an `int` is only against a launch that is refused.
  if (reach >= INT32_MAX)
    return {tried};
  if (!guarded || !launch.block[axis]->is(tile))
    return {Unknown{Reason::UnknownValue, launch.place}};
  Question question = questionFor(terms, run.trace, launch, Buffers::AnySize);
  question.growing = rounding.size;
  question.beyond = reach;
  const std::optional<Scenario> scenario = engine.scenarios.find(question, Sample::Round);
  if (!scenario)
    return {engine.scenarios.whyNotFound(run.trace, launch.place)};
  std::optional<FixedLaunch> fixed = FixedLaunch::make(terms, launch, *scenario);
  if (!fixed)
    return {Unknown{Reason::UnknownValue, launch.place}};
  if (!admitsAnotherBlock(engine, *fixed, *guarded, axis))
    return {tried};
  const Variables inputs = fixed->scenario.inputsOf({rounding.size});
  Fails fails =
      failing(*fixed, inputs, {})
          .needing(atMost(rounding.size, reach, "the size"))
          .under(Circumstance::UnknownValue, anyHas(inputs, OnHavoc | OnCarried))
          .under(Circumstance::CallersChoose, !engine.areInputsFree(run.trace))
          .under(Circumstance::SeldomMeant, axis > 0)
          .under(Circumstance::TailConsidered, mayLeaveRestToOthers(terms, run, inputs, axis));
  Tail tail = tailOf(*fixed, rounding, axis);
  tail.cap = Tail::Cap::OfGrid;
  return {fails, tail};
}

/// The grid is divided by one size, and the block is the lesser of that and a cap.
std::optional<Decision<Tail>> coversWithCappedBlock(Engine &engine, const Run &run,
                                                    const Rounding &rounding, unsigned axis) {
  Terms &terms = engine.terms;
  const Term threads = unwrapped(run.launch.block[axis]);
  const Step *guarded = firstGuarded(*run.launch.run, axis);
  const auto isDivisor = [&](Term side) { return isSameValue(side, rounding.divisor); };
  if (threads->kind != Kind::Min || !unwrapped(rounding.divisor)->isVariable() ||
      llvm::none_of(threads->operands, isDivisor) || !guarded || !mentions(guarded->when, threads))
    return std::nullopt;
  // A kernel that knows the whole size may go through that much in each block.
  Substitution withoutBlock(terms);
  withoutBlock.set(threads, terms.number(1));
  const auto knowsDivisor = [&](const Step &step) {
    return mentions(withoutBlock(step.when), unwrapped(rounding.divisor)) ||
           (step.offset && mentions(withoutBlock(step.offset), unwrapped(rounding.divisor)));
  };
  // A block that is cut down to the size itself is the only one.
  const auto isOfSize = [&](Term variable) { return mentions(rounding.size, variable); };
  if (llvm::any_of(terms.hostVariables(threads), isOfSize))
    return std::nullopt;
  if (llvm::any_of(run.steps(), knowsDivisor))
    return Decision<Tail>{Unknown{Reason::UnknownBlock, run.launch.place}};
  const Term isCut = terms.less(threads, unwrapped(rounding.divisor));
  Question question{&run.trace, run.launch.order, terms.both(run.launch.when, isCut)};
  question.preferred[unwrapped(rounding.divisor)] = mostThreadsPerBlock;
  const std::optional<Scenario> scenario = engine.scenarios.find(question, Sample::Round);
  if (!scenario)
    return Decision<Tail>{engine.scenarios.whyNotFound(run.trace, run.launch.place)};
  return Decision<Tail>{
      failing(*scenario, terms.hostVariables(rounding.divisor))
          .under(Circumstance::UnknownValue, rounding.divisor->has(OnHavoc | OnCarried))
          .under(Circumstance::CallersChoose, !engine.areInputsFree(run.trace)),
      {.cap = Tail::Cap::OfBlock}};
}

} // namespace

Decisions<Tail> decide(Engine &engine, const GridCovers &run) {
  Decisions<Tail> decisions;
  for (unsigned axis = 0; axis < 3; ++axis) {
    const std::optional<CappedGrid> capped = cappedGridOf(run.launch.grid[axis]);
    const std::optional<Rounding> rounding =
        roundingOf(engine.terms, capped ? capped->blocks : run.launch.grid[axis]);
    if (!rounding || !worksBlockByBlock(*run.launch.run, axis))
      continue;
    if (capped && rounding->isUp)
      decisions.push_back(coversBeyondCap(engine, run, *rounding, capped->cap, axis));
    else if (!rounding->isUp &&
             (!capped || (rounding->divisor->isConstant() &&
                          !mayLeaveRestToOthers(engine.terms, run,
                                                engine.terms.hostVariables(rounding->size), axis))))
      decisions.push_back(covers(engine, run, *rounding, axis));
    else if (const auto fewer = coversWithCappedBlock(engine, run, *rounding, axis))
      decisions.push_back(*fewer);
  }
  return decisions;
}

} // namespace cudalint
