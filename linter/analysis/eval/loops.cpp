#include "analysis/eval/loops.h"

#include "analysis/eval/evaluator.h"
#include "analysis/eval/reached_iterations.h"
#include "model/walk.h"
#include <llvm/Support/SaveAndRestore.h>

namespace cudalint {
namespace {

constexpr unsigned mostTableIterations = 8;  ///< A host loop this short is unrolled.
constexpr unsigned mostShiftIterations = 32; ///< A halving or doubling loop is over by then.
constexpr unsigned mostIrregularIterations = 40;

Place firstAssignmentTo(const Variable *variable, const Node &loop) {
  Place place;
  forEachNode(loop, [&](const Node &node) {
    if (!place && isAssignment(node) && node[0].variable == variable)
      place = node.place;
  });
  return place ? place : loop.place;
}

/// A counter that has wrapped around would pass the test again, long after the loop is over.
/// Returns the test for the iterations before any of its values wraps.
Term beforeWrapping(Terms &terms, Term test, Term counter) {
  Substitution unwrap(terms);
  llvm::SmallVector<Term, 4> parts;
  forEachSubterm(test, OnCounter | OnHost, [&](Term part) {
    if (part->kind != Kind::Wrap || !mentions(part, counter) || part->has(OnData))
      return;
    unwrap.set(part, (*part)[0]);
    parts.push_back(terms.compare(Kind::AtLeast, (*part)[0], part->wrapRange().low));
    parts.push_back(terms.compare(Kind::AtMost, (*part)[0], part->wrapRange().high));
  });
  parts.push_back(unwrap(test));
  return terms.all(parts);
}

/// How many iterations a loop that is entered takes, where its test is a linear bound. Null
/// otherwise.
Term iterationCount(Terms &terms, Term test, Term counter) {
  if (!test->isInequality())
    return nullptr;
  const Int sign = test->kind == Kind::AtMost ? -1 : 1;
  const Term slack = terms.linear({(*test)[0]}, {sign}, -sign * test->value);
  const Int slope = coefficientOf(slack, counter);
  const Term firstSlack = terms.linear({slack, counter}, {1, -slope}, 0);
  if (slope >= 0 || mentions(firstSlack, counter))
    return nullptr;
  return terms.add(terms.divide(firstSlack, terms.number(-slope)), 1);
}

} // namespace

/// The loop's test: in an iteration of `summary`, or as things stand if that is null.
Term Loops::testInIteration(const Node &node, const LoopSummary *summary, Term iteration) {
  const size_t mark = memory.mark();
  const llvm::SaveAndRestore entry(when);
  const llvm::SaveAndRestore probing(machine.mode.isProbing, true);
  const size_t firstJump = evaluator.control.jumps.size();
  for (const Carried &cell : summary ? llvm::ArrayRef(summary->cells) : llvm::ArrayRef<Carried>())
    if (cell.recurrence != Carried::Recurrence::Unknown)
      machine.poke(cell.address(terms), summary->valueInIteration(cell, iteration), cell.type);
  const Term test = condition(node[0]);
  evaluator.control.jumps.resize(firstJump);
  memory.rollBack(mark);
  return test;
}

/// The most iterations that may be run exactly, as long as the test is decided.
unsigned Loops::iterationsToUnroll(const Node &node, const LoopSummary &summary) {
  using Recurrence = Carried::Recurrence;
  const auto decidesTest = [&](std::initializer_list<Recurrence> recurrences) {
    return llvm::any_of(summary.cells, [&](const Carried &cell) {
      return cell.placeholder && llvm::is_contained(recurrences, cell.recurrence) &&
             mentions(summary.test, cell.placeholder);
    });
  };
  const auto affords = [&](int64_t iterations, int64_t steps) {
    return summary.cost * iterations < steps / (1 + (depth * depth));
  };
  // As in `while ((1 << bits) < n) ++bits`.
  bool countsBits = false;
  forEachSubterm(summary.test, OnPlaceholder,
                 [&](Term part) { countsBits |= part->kind == Kind::PowerOfTwo; });
  if (decidesTest({Recurrence::Halving, Recurrence::Doubling}) || (countsBits && !machine.run))
    return affords(8, 40'000) ? mostShiftIterations : 0;
  if (decidesTest({Recurrence::Unknown}))
    return affords(mostIrregularIterations, 8'000) ? mostIrregularIterations : 0;
  if ((machine.run && !summary.fillsPointerTable()) ||
      !affords(mostTableIterations, summary.usesCuda || machine.run ? 40'000 : 2'000))
    return 0;
  const Term counter = terms.symbol(Role::HostCounter, "", {0, UINT16_MAX});
  const Term test = asBound(terms, testInIteration(node, &summary, counter), counter);
  return substitute(terms, test, counter, terms.number(mostTableIterations))->isFalse()
             ? mostTableIterations + 1
             : 0;
}

/// Runs an iteration as it stands. Returns false if the loop is over, or its test would be a
/// branch.
bool Loops::exactIteration(const Node &node, bool mayBeUndecided,
                           llvm::SmallVectorImpl<Term> &exits) {
  if (when->isFalse() ||
      (!mayBeUndecided && !testInIteration(node, nullptr, nullptr)->isConstant()))
    return false;
  const Term test = condition(node[0]);
  exits.push_back(terms.both(when, terms.negate(test)));
  when = terms.both(when, test);
  evaluate(node[1]);
  evaluate(node[2]);
  return !when->isFalse();
}

/// After the loop nothing may depend on its counter, so a jump from some iteration gets an unknown
/// condition. A `break` needs none: it arrives where the loop ends anyway.
void Loops::blurJumps(size_t firstJump, Term entry, Term counter, int64_t breakLabel) {
  const std::vector<Jump> made(evaluator.control.jumps.begin() + static_cast<ptrdiff_t>(firstJump),
                               evaluator.control.jumps.end());
  evaluator.control.jumps.resize(firstJump);
  when = entry;
  for (const Jump &out : made) {
    if (out.label == breakLabel)
      continue;
    const Term inFirstIteration =
        substitute(terms, terms.given(out.when, entry), counter, nothing());
    const Term taken = terms.isNonZero(
        machine.run ? machine.pure("jump", {inFirstIteration, terms.number(memory.serial())},
                                   nullptr, OnExchange)
                    : machine.unknown(nullptr));
    evaluator.control.jump(out.label, taken, out.thrown);
    when = terms.both(when, terms.negate(taken));
  }
}

void Loops::restrictToReachedIterations(size_t firstStep, unsigned firstOrder, Term survives,
                                        Term counter) {
  const Term isReached = hasSurvivedSoFar(machine, survives, counter);
  const auto restrict = [&](auto &events) {
    for (Event &event : llvm::reverse(events)) {
      if (event.order < firstOrder)
        break;
      event.when = terms.both(event.when, isReached);
    }
  };
  if (machine.run) {
    auto steps = llvm::drop_begin(machine.run->steps, firstStep);
    restrict(steps);
    restrict(machine.run->narrowIndexes);
    return;
  }
  restrict(machine.trace.launches);
  restrict(machine.trace.uses);
  restrict(machine.trace.transfers);
  restrict(machine.trace.releases);
}

void Loops::leaveLoop(LoopSummary &summary, Term entered, Term iterations) {
  const llvm::SaveAndRestore afterwards(when, terms.both(when, entered));
  summary.enterIteration(iterations);
}

void Loops::summaryIteration(const Node &node, LoopSummary &summary, int64_t breakLabel) {
  const Term entry = when;
  const Term entered = testInIteration(node, nullptr, nullptr);
  if (entered->isFalse())
    return;
  const size_t mark = memory.mark();
  const size_t firstJump = evaluator.control.jumps.size();
  const size_t firstStep = machine.run ? machine.run->steps.size() : 0;
  const auto firstObject = static_cast<unsigned>(machine.trace.objects.size());
  const Term counter =
      terms.symbol(machine.run ? Role::Counter : Role::HostCounter, "iteration", {0, UINT16_MAX});
  const llvm::SaveAndRestore standsForMany(machine.mode.isInSummaryIteration, true);
  const unsigned firstOrder = machine.event({}).order;
  Step *begin = machine.step(Step::Kind::LoopBegin, node.place);
  begin->value = counter;

  summary.enterIteration(counter);
  const Term test = asBound(terms, condition(node[0]), counter);
  // What the test itself reads, it reads only after passing in the iteration before.
  if (machine.run && !machine.mode.isProbing && machine.run->steps.size() > firstStep + 1)
    restrictToReachedIterations(firstStep, firstOrder, test, counter);
  llvm::SmallVector<Term, 4> inIteration{when, beforeWrapping(terms, test, counter),
                                         hasPassedSoFar(machine, test, counter)};
  for (const Carried &cell : summary.cells) {
    if (!cell.placeholder || !mentions(summary.test, cell.placeholder))
      continue;
    // While sizes are unknown, a counter that goes below zero shows no wrap.
    if (cell.recurrence == Carried::Recurrence::Stride && cell.type->isInteger() &&
        !cell.type->isSigned && terms.wrap(cell.step, cell.type->bits(), true)->range.high < 0)
      inIteration.push_back(
          terms.compare(Kind::AtLeast, summary.valueInIteration(cell, counter), 0));
    if (cell.recurrence == Carried::Recurrence::Halving ||
        cell.recurrence == Carried::Recurrence::Doubling)
      inIteration.push_back(terms.compare(
          Kind::AtMost, counter, (std::max(cell.type->bits(), 32U) - 2) / cell.step->value));
  }
  when = terms.all(inIteration);
  const Term running = when;
  evaluate(node[1]);
  evaluate(node[2]);
  const bool mayLeave = evaluator.control.jumps.size() > firstJump;
  if (machine.run && !machine.mode.isProbing && machine.run->steps.size() > firstStep) {
    for (const Carried &cell : summary.cells)
      if (cell.recurrence == Carried::Recurrence::Stride && cell.type->isInteger() &&
          cell.type->bits() == 32 && !when->isFalse() && mentions(summary.test, cell.placeholder))
        machine.run->narrowIndexes.push_back(
            {machine.event(node[2].place ? node[2].place : node.place),
             summary.valueInIteration(cell, terms.add(counter, 1)), cell.type, nullptr, false, true,
             1, summary.valueInIteration(cell, counter)});
    machine.run->steps[firstStep].when = running;
    machine.run->steps[firstStep].loopEnd = machine.run->steps.size();
  }
  if (mayLeave && !machine.mode.isProbing)
    restrictToReachedIterations(firstStep, firstOrder, terms.given(when, running), counter);

  memory.forEachWriteSince(mark, [&](const Object &object, const Write &write) {
    const bool outlivesIteration = object.id < firstObject || !object.variable ||
                                   object.variable->storage != Variable::Storage::Local;
    const auto isCell = [&](const Carried &cell) {
      return cell.object == &object && write.offset->is(cell.offset) &&
             cell.recurrence != Carried::Recurrence::Unknown;
    };
    if (outlivesIteration && write.kind == Write::Kind::Copy)
      memory.forEachHeldValue(*write.source, [&](Term held) { machine.loseTrackOf(held); });
    if (outlivesIteration && write.kind == Write::Kind::Value &&
        llvm::none_of(summary.cells, isCell))
      machine.loseTrackOf(write.value);
  });
  summary.collectChanges(mark, firstObject);
  memory.rollBack(mark);
  when = entry;
  const Term iterations = mayLeave ? nullptr : iterationCount(terms, test, counter);
  leaveLoop(summary, entered, iterations);
  // However long a search for a fitting size took, it has found one.
  if (!iterations && !mayLeave && !machine.run && !test->has(OnHavoc) && mentions(test, counter))
    machine.assume(terms.negate(testInIteration(node, nullptr, nullptr)), /*isFailure=*/false);
  blurJumps(firstJump, entry, counter, breakLabel);
}

void Loops::loop(const Node &node, int64_t breakLabel) {
  const Term entered = testInIteration(node, nullptr, nullptr);
  if (entered->isFalse()) {
    condition(node[0]);
    return;
  }
  const Term entry = when;
  const size_t firstJump = evaluator.control.jumps.size();
  ++depth;
  LoopSummary summary(evaluator, node);
  --depth;
  if (when->isFalse())
    return;
  if (machine.mode.isProbing && summary.repeats) {
    leaveLoop(summary, entered, nullptr);
    return;
  }

  if (const Carried *pointer = machine.run && summary.repeats ? summary.driftingPointer() : nullptr)
    machine.run->drifts.push_back(
        {machine.event(firstAssignmentTo(pointer->object->variable, node)), pointer->object});
  const unsigned decidedIterations = summary.repeats ? iterationsToUnroll(node, summary) : 0;
  unsigned undecidedIterations = summary.repeats ? 0 : 1;
  if (!machine.run && summary.usesCuda && depth < 3)
    undecidedIterations = summary.allocates || machine.trace.failing == Failing::Waits ? 2 : 1;
  else if (!machine.run && decidedIterations == mostShiftIterations && summary.cost < 40)
    undecidedIterations = mostShiftIterations - 1; // As in a search for the next power of two.
  const llvm::SaveAndRestore deeper(depth, depth + 1);
  llvm::SmallVector<Term, 8> exits;
  unsigned iteration = 0;
  while (iteration < std::max(decidedIterations, undecidedIterations) &&
         exactIteration(node, iteration < undecidedIterations, exits))
    ++iteration;
  if (undecidedIterations == mostShiftIterations - 1 && !when->isFalse())
    exits.push_back(std::exchange(when, terms.truth(false)));
  if (!when->isFalse())
    summaryIteration(node, summary, breakLabel);
  exits.push_back(when);
  const bool ends = llvm::any_of(exits, [](Term exit) { return !exit->isFalse(); });
  when = evaluator.control.jumps.size() == firstJump && ends ? entry : terms.any(exits);
}

} // namespace cudalint
