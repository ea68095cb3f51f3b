// What the spare threads of a grid that is rounded up touch, even where no buffer's size is known.
#include "analysis/trace/events.h"
#include "analysis/trace/guards.h"
#include "engine/evidence.h"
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

/// Whether the spare threads take `offset` further than the others do: `index` is a summand of it,
/// or of a flat index that it takes the row of.
bool growsInTail(Term offset, Term index, const Tail &tail) {
  if (offset->kind == Kind::Wrap)
    return growsInTail((*offset)[0], index, tail);
  if (offset->kind == Kind::Quotient) {
    Int row = 1;
    Term flat = offset;
    for (; flat->kind == Kind::Quotient; flat = unwrapped((*flat)[0]))
      row = saturatingProduct(row, (*flat)[1]->constant().value_or(0));
    return row > 0 && coefficientOf(flat, index) == tail.divisor &&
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

/// Whether each block has a row of its own, and its threads stay below that row's length.
bool staysInOwnRow(Terms &terms, const Step &step, const Rounding &rounding) {
  const auto boundsThreads = [&](Term length) {
    return !mentions(rounding.divisor, length) &&
           llvm::any_of(conjuncts(step.when), [&](Term test) {
             return test->isInequality() && test->has(OnThread) && mentions(test, length);
           });
  };
  bool isOwn = false;
  forEachSubterm(step.offset, OnBlock, [&](Term row) {
    isOwn |= row->kind == Kind::Product && !row->has(OnThread) &&
             llvm::any_of(terms.hostVariables(row), boundsThreads);
  });
  return isOwn;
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
          !sharesOutTile(fixed, step, axis, tail) || staysInOwnRow(engine.terms, step, rounding) ||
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
      const bool takesInputs = rounding.size->has(OnHost) && !run.trace.hasHiddenCallers;
      return {engine.doubtedIfChosen(fails, run.trace, takesInputs), tail};
    }
  }
  return {tried};
}

} // namespace

Decisions<Tail> decide(Engine &engine, const TailGuarded &run) {
  Decisions<Tail> decisions;
  for (unsigned axis = 0; axis < 3; ++axis)
    if (const std::optional<Rounding> rounding = roundingOf(engine.terms, run.launch.grid[axis]);
        rounding && rounding->isUp && !rounding->divisor->is(0) && !rounding->divisor->is(1))
      decisions.push_back(guardsTail(engine, run, *rounding, axis));
  return decisions;
}

} // namespace cudalint
