// What the rounding of a grid shows of its last block, even where no buffer's size is known.
#include "analysis/trace/events.h"
#include "analysis/trace/guards.h"
#include "engine/kernel/tails.h"
#include "engine/witnesses.h"

namespace cudalint {
namespace {

/// Whether the access goes by a stride that the host has held against the tile, so that each row
/// may have room for the spare threads.
bool hasPaddedRows(const Trace &trace, const Step &step, const Rounding &rounding) {
  return llvm::any_of(trace.remainders, [&](const Remainder &remainder) {
    const Term stride = unwrapped(remainder.dividend);
    return isByMultiple(remainder, rounding) && stride->isVariable() &&
           !mentions(rounding.size, stride) && mentions(step.offset, stride);
  });
}

/// Whether each block takes its own piece of an axis and no more, so that the grid decides the
/// work.
bool worksBlockByBlock(const KernelRun &run, unsigned axis) {
  const auto strides = [&](const Step &step) {
    return step.kind == Step::Kind::LoopBegin && step.when->has(onBlockAxis(axis)) &&
           llvm::any_of(conjuncts(step.when), [&](Term part) {
             return part->has(onBlockAxis(axis)) && mentions(part, step.value);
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
                fails.isClear() && !inputs.empty() && !engine.areInputsFree(run.trace));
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
Decision<Tail> coversBeyondCap(Engine &engine, const Run &run, const Rounding &rounding,
                               unsigned axis) {
  Terms &terms = engine.terms;
  const Launch &launch = run.launch;
  const Step *guarded = firstGuarded(*launch.run, axis);
  const Int tile = rounding.divisor->constant().value_or(0);
  const Term cap =
      *llvm::find_if(unwrapped(launch.grid[axis])->operands, std::mem_fn(&TermNode::isConstant));
  const Int reach = cap->value * tile;
  // A cap at the limit of the grid or of an `int` is only against a launch that is refused.
  if (reach >= INT32_MAX)
    return {tried};
  if (!guarded || !launch.block[axis]->is(tile))
    return {Unknown{Reason::UnknownValue, launch.place}};
  Question question = questionFor(terms, run.trace, launch, Buffers::AnySize);
  question.growing = rounding.size;
  question.beyond = reach;
  const std::optional<Scenario> scenario = engine.scenarios.find(question, Sample::Round);
  std::optional<FixedLaunch> fixed =
      scenario ? FixedLaunch::make(terms, launch, *scenario) : std::nullopt;
  if (!fixed || !admitsAnotherBlock(engine, *fixed, *guarded, axis))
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
  tail.isCapped = true;
  return {fails, tail};
}

/// Whether the spare threads take `offset` further than the others do: `index` is a summand of it,
/// or of a flat index that it takes the row of.
bool growsInTail(Term offset, Term index, const Tail &tail) {
  if (offset->kind == Kind::Wrap)
    return growsInTail((*offset)[0], index, tail);
  if (offset->kind == Kind::Quotient) {
    const Int row = (*offset)[1]->constant().value_or(0);
    return row > 0 && coefficientOf(unwrapped((*offset)[0]), index) == tail.divisor &&
           ((tail.blocks * tail.divisor) - 1) / row > (tail.size - 1) / row;
  }
  return offset == index ||
         (offset->kind == Kind::Sum && llvm::any_of(offset->operands, [&](Term part) {
            return coefficientOf(offset, part) > 0 && growsInTail(part, index, tail);
          }));
}

/// Whether a test may keep out the threads at the far end of an axis. One of a remainder does not,
/// unless that only renumbers the blocks, nor one that singles a thread out.
bool mayBound(const Launch &launch, Term test, unsigned axis) {
  return test->has(onBlockAxis(axis)) &&
         (test->kind != Kind::Remainder ||
          llvm::any_of(launch.grid,
                       [&](Term extent) { return unwrapped(extent) == unwrapped((*test)[1]); })) &&
         !(test->kind == Kind::Differs && test->value == 0 && !test->has(OnData) &&
           llvm::all_of(summandsOf(unwrapped((*test)[0])),
                        [](Term part) { return part->has(OnCoordinates); })) &&
         (test->isVariable() ||
          llvm::any_of(test->operands, [&](Term part) { return mayBound(launch, part, axis); }));
}

/// Whether a block's threads, along whichever of its axes, take the elements of its tile.
bool sharesOutTile(FixedLaunch &fixed, const Step &step, unsigned axis, const Tail &tail) {
  const KernelRun &run = *fixed.launch->run;
  const Term block = fixed(run.blockIdx[axis]);
  const Term thread = fixed(run.threadIdx[0]);
  bool isTile = fixed.block[axis] > 1;
  if (!isTile && !block->isConstant() && !thread->isConstant())
    forEachSubterm(fixed(step.offset), OnThreadX, [&](Term part) {
      isTile |= part->kind == Kind::Sum && coefficientOf(part, thread) > 0 &&
                coefficientOf(part, block) == coefficientOf(part, thread) * tail.divisor;
    });
  return isTile;
}

/// Whether the object may end where the size does. One of known size is left to the search for an
/// overrun, unless there is none only because a constant happens to divide.
bool mayEndAt(const Object &object, const Rounding &rounding, Term grid) {
  return !object.size ||
         (object.size->isConstant() && rounding.size->isConstant() &&
          rounding.divisor->constant().value_or(0) != 0 &&
          rounding.size->value % rounding.divisor->value == 0 &&
          isBuiltFrom(object.size, rounding.size) && !isBuiltFrom(object.size, grid));
}

Decision<Tail> guardsTail(Engine &engine, const Run &run, const Rounding &rounding, unsigned axis) {
  const Launch &launch = run.launch;
  for (FixedLaunch &fixed : engine.samples(run)) {
    // What an inexact quotient leaves out of the size may be just where the spare threads land.
    if (fixed(dividesExactly(engine.terms, rounding.size))->isFalse())
      continue;
    Tail tail = tailOf(fixed, rounding, axis);
    if (tail.size % tail.divisor == 0 &&
        !(rounding.size->isConstant() && rounding.divisor->isConstant() && fixed.block[axis] > 1))
      continue;
    const Term index =
        fixed(fixed.grid[axis] > 1 ? launch.run->blockIdx[axis] : launch.run->threadIdx[axis]);
    for (const Step &step : run.steps()) {
      if (!isGlobalAccess(step) || !step.offset->has(OnThread) ||
          !step.offset->has(onBlockAxis(axis)) || mayBound(launch, step.when, axis) ||
          !mayEndAt(*step.object, rounding, launch.grid[axis]) || index->isConstant() ||
          !growsInTail(fixed(step.offset), index, tail) ||
          !sharesOutTile(fixed, step, axis, tail) ||
          llvm::none_of(engine.samples(run), [&](FixedLaunch &any) {
            return static_cast<bool>(
                engine.solve(launch, asEvidence(engine.terms, any(step.when))));
          }))
        continue;
      tail.step = &step;
      Fails fails =
          failing(fixed, fixed.scenario.inputsOf({rounding.size}), {})
              .needing(dividesEvenly(engine.terms, rounding))
              .under(Circumstance::Practice)
              .under(Circumstance::TailConsidered,
                     isTailConsidered(engine.terms, run, rounding, axis))
              .under(Circumstance::UnrelatedInputs, hasPaddedRows(run.trace, step, rounding))
              .under(Circumstance::MadeUpArguments,
                     isInMadeUpCode(step) && step.stack->callee->hasErrors)
              .under(Circumstance::UnknownValue,
                     rounding.size->has(OnCarried) ||
                         (run.trace.hasHiddenCallers && rounding.size->has(OnHavoc)));
      return {fails.under(Circumstance::CallersChoose,
                          fails.isClear() && rounding.size->has(OnHost) &&
                              !run.trace.hasHiddenCallers && !engine.areInputsFree(run.trace)),
              tail};
    }
  }
  return {tried};
}

} // namespace

Decisions<Tail> decide(Engine &engine, const GridCovers &run) {
  Decisions<Tail> decisions;
  for (unsigned axis = 0; axis < 3; ++axis) {
    const Term blocks = run.launch.grid[axis];
    const bool isCapped = withoutCap(blocks) != blocks;
    if (const std::optional<Rounding> rounding = roundingOf(engine.terms, withoutCap(blocks));
        rounding && rounding->isUp == isCapped && worksBlockByBlock(*run.launch.run, axis))
      decisions.push_back((isCapped ? coversBeyondCap : covers)(engine, run, *rounding, axis));
  }
  return decisions;
}

Decisions<Tail> decide(Engine &engine, const TailGuarded &run) {
  Decisions<Tail> decisions;
  for (unsigned axis = 0; axis < 3; ++axis)
    if (const std::optional<Rounding> rounding = roundingOf(engine.terms, run.launch.grid[axis]);
        rounding && rounding->isUp && !rounding->divisor->is(0) && !rounding->divisor->is(1))
      decisions.push_back(guardsTail(engine, run, *rounding, axis));
  return decisions;
}

} // namespace cudalint
