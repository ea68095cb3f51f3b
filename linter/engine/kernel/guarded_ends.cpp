// Whether a kernel's guard ends its accesses at the size that the grid was rounded up from.
#include "analysis/trace/guards.h"
#include "engine/evidence.h"
#include "engine/kernel/index_shapes.h"
#include "engine/kernel/tails.h"
#include "engine/witnesses.h"

namespace cudalint {
namespace {

/// The step in the first iteration of each loop that strides over the grid.
Step inFirstStride(Terms &terms, const KernelRun &run, Step step, unsigned axis) {
  Variables counters;
  collectVariables(step.offset, OnCounter, counters);
  for (const Term counter : run.readsGridDim[axis] ? counters : Variables())
    if (counter->role == Role::Counter && llvm::any_of(conjuncts(step.when), [&](Term test) {
          return test->has(onBlockAxis(axis)) && mentions(test, counter) &&
                 coefficientOf(step.offset, counter) == 0;
        }))
      for (Term *part : {&step.offset, &step.when})
        *part = substitute(terms, *part, counter, terms.number(0));
  return step;
}

/// Whether the guard goes by the size as it is. One that rounds it says that the buffer is padded.
bool isGuardedBySize(Terms &terms, const Step &step, Term size, unsigned blocks = OnBlock) {
  const auto tests = testsIn(step.when, [&](Term test) { return test->has(blocks); });
  return !tests.empty() && llvm::all_of(tests, [&](Term test) {
    return test->isInequality() && terms.hostVariables(test) == terms.hostVariables(size) &&
           llvm::all_of(summandsOf((*test)[0]), [&](Term part) {
             return !part->has(OnHost) || unwrapped(part) == unwrapped(size);
           });
  });
}

/// Whether the offset grows from thread to thread, at the grid's start and up to the one at `end`.
bool goesFurtherAt(FixedLaunch &fixed, const Step &step, unsigned axis, Int end) {
  Terms &terms = *fixed.terms;
  const KernelRun &run = *fixed.launch->run;
  const auto offsetOf = [&](Int thread) {
    Substitution place(terms);
    for (const auto &[coordinate, value] :
         {std::pair(run.blockIdx[axis], thread / fixed.block[axis]),
          std::pair(run.threadIdx[axis], thread % fixed.block[axis])})
      if (!coordinate->isConstant())
        place.set(coordinate, terms.number(value));
    return atOrigin(terms, fixed(place(step.offset)))->constant();
  };
  return !step.offset->has(OnData) && step.offset->has(onBlockAxis(axis)) &&
         atOrigin(terms, step.offset)->is(0) && offsetOf(1) > 0 &&
         offsetOf(end) > offsetOf(end - 1);
}

Decision<Tail> guardsEnd(Engine &engine, const Run &run, const Rounding &rounding, unsigned axis) {
  Terms &terms = engine.terms;
  const KernelRun &kernel = *run.launch.run;
  const Term index =
      terms.add(terms.multiply(kernel.blockIdx[axis], kernel.block[axis]), kernel.threadIdx[axis]);
  const bool countsVectors = unwrapped(rounding.size)->kind == Kind::Quotient;
  for (FixedLaunch &fixed : engine.samples(run)) {
    Tail tail = tailOf(fixed, rounding, axis);
    if (tail.divisor != fixed.block[axis] || tail.size % tail.divisor == 0)
      continue;
    const auto isReachedBy = [&](const Step &step, Int thread) {
      return engine.solve(run.launch,
                          terms.both(asEvidence(terms, fixed(step.when)),
                                     terms.compare(Kind::Equals, fixed(index), thread)));
    };
    for (const Step &whole : run.steps()) {
      if (!isGlobalAccess(whole) || whole.object->size || !whole.when->has(onThreadAxis(axis)))
        continue;
      const Step step = inFirstStride(terms, kernel, whole, axis);
      // A kernel that strides takes any grid, and one array alone may be of offsets.
      const auto isAnotherArray = [&](const Step &other) {
        return isGlobalAccess(other) && other.object != whole.object && other.when == whole.when &&
               other.offset == whole.offset;
      };
      if (step.offset != whole.offset && llvm::none_of(run.steps(), isAnotherArray))
        continue;
      const bool goesByIndex =
          step.offset == terms.scale(index, step.bytes()) ||
          (!countsVectors && isGuardedBySize(terms, step, rounding.size, onBlockAxis(axis)) &&
           goesFurtherAt(fixed, step, axis, tail.size));
      if (!goesByIndex || !isReachedBy(step, tail.size) || !isReachedBy(step, 0) ||
          (tail.size + 1) % tail.divisor == 0 || !isReachedBy(step, tail.size + 1).isImpossible())
        continue;
      tail.step = &whole;
      // The guard is then right for a whole number of them.
      return {failing(fixed, fixed.scenario.inputsOf({rounding.size}), {})
                  .under(Circumstance::Practice)
                  .under(Circumstance::UnknownValue, rounding.size->has(OnCarried))
                  .under(Circumstance::CallersChoose,
                         countsVectors && !engine.areInputsFree(run.trace)),
              tail};
    }
  }
  return {tried};
}

/// The bytes that each element of the size takes, if the access never leaves the block's own tile
/// of them. Otherwise 0.
Int bytesPerElement(Terms &terms, const Run &run, const Step &step, unsigned axis, Int tile) {
  const Term block = run.launch.run->blockIdx[axis];
  if (block->isConstant() || step.offset->has(OnHost | OnData))
    return 0;
  // The offset is furthest in the last iteration of each loop.
  Substitution last(terms);
  for (const Term test : conjuncts(step.when))
    if (test->kind == Kind::AtMost && (*test)[0]->role == Role::Counter)
      last.set((*test)[0], terms.number(test->value));
  const Term offset = last(withoutWraps(terms, step.offset));
  const Int stride = coefficientOf(offset, block);
  const Term inTile = terms.linear({offset, block}, {1, -stride}, 0);
  return stride > 0 && stride % tile == 0 && !inTile->has(Nominal) &&
                 Range{0, stride - step.bytes()}.contains(inTile->range)
             ? stride / tile
             : 0;
}

/// Whether some buffer has one entry for a fixed count of elements, as quantized data has its
/// scales.
bool worksInGroups(const Run &run) {
  bool isGrouped = false;
  for (const Step &step : run.steps())
    if (isGlobalAccess(step))
      forEachSubterm(step.offset, OnThread, [&](Term part) {
        isGrouped |= (part->kind == Kind::Quotient || part->kind == Kind::ShiftRight) &&
                     (*part)[1]->isConstant();
      });
  return isGrouped;
}

/// A count of vectors that is itself rounded up stands for their elements.
Rounding inElements(Terms &terms, const Rounding &rounding) {
  const std::optional<Rounding> inner = roundingOf(terms, rounding.size);
  return inner && inner->isUp && inner->divisor->isConstant()
             ? Rounding{inner->size, terms.multiply(inner->divisor, rounding.divisor), true}
             : rounding;
}

/// A thread takes several elements, as a vector or one by one, and only the first is tested.
Decision<Tail> guardsEachItem(Engine &engine, const Run &run, const Rounding &rounding,
                              unsigned axis) {
  Terms &terms = engine.terms;
  const Int tile = rounding.divisor->constant().value_or(0);
  const Int threads = run.launch.block[axis]->constant().value_or(tile);
  if (tile <= threads || !rounding.size->has(OnHost))
    return {tried};
  const Rounding byThread{rounding.size, terms.number(tile / std::max<Int>(threads, 1))};
  for (const Step &whole : run.steps()) {
    // What is stored there may say that it is padding.
    const bool pads = whole.value && whole.value->kind == Kind::Choice &&
                      mentions((*whole.value)[0], unwrapped(rounding.size));
    if (!isGlobalAccess(whole) || whole.object->size || pads)
      continue;
    const Step step = inFirstStride(terms, *run.launch.run, whole, axis);
    const Type *declared = step.object->type;
    const Int bytes = declared && declared->size > 0 ? Int{declared->size} : step.bytes();
    // An array with one result for each thread has elements that are larger.
    if (bytesPerElement(terms, run, step, axis, tile) != bytes ||
        !isGuardedBySize(terms, step, rounding.size))
      continue;
    for (FixedLaunch &fixed : engine.samples(run)) {
      Tail tail = tailOf(fixed, rounding, axis);
      const Term end = terms.add(fixed(step.offset), step.bytes());
      const Answer answer = engine.solve(
          run.launch, terms.both(asEvidence(terms, fixed(step.when)),
                                 terms.compare(Kind::AtLeast, end, (tail.size * bytes) + 1)));
      const std::optional<Int> reached = answer ? answer.valueOf(end) : std::nullopt;
      if (!reached)
        continue;
      tail.step = &whole;
      tail.reached = (*reached - 1) / bytes;
      Fails fails =
          failing(fixed, fixed.scenario.inputsOf({rounding.size}), {fixed.threadIn(answer)})
              .under(Circumstance::Practice)
              .under(Circumstance::SeldomMeant, worksInGroups(run))
              .under(Circumstance::MadeUpArguments, hasMadeUpNumbers(step))
              .under(Circumstance::UnknownValue, rounding.size->has(OnHavoc | OnCarried))
              .under(Circumstance::TailConsidered, isTailConsidered(terms, run, byThread, axis));
      return {engine.doubtedIfChosen(fails, run.trace), tail};
    }
  }
  return {tried};
}

} // namespace

Decisions<Tail> decide(Engine &engine, const EndGuarded &run) {
  Decisions<Tail> decisions;
  for (unsigned axis = 0; axis < 3; ++axis)
    if (const std::optional<Rounding> rounding =
            roundingOf(engine.terms, withoutCap(run.launch.grid[axis]));
        rounding && rounding->isUp) {
      decisions.push_back(guardsEnd(engine, run, *rounding, axis));
      decisions.push_back(guardsEachItem(engine, run, inElements(engine.terms, *rounding), axis));
    }
  return decisions;
}

} // namespace cudalint
