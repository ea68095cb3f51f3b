// A loop is a few exact turns, then one summary turn whose counter stands for all the others.
#include "analysis/eval/loop_study.h"

#include <llvm/Support/SaveAndRestore.h>

namespace cudalint {
namespace {

constexpr unsigned mostTableTurns = 8;  ///< A host loop this short is unrolled.
constexpr unsigned mostShiftTurns = 32; ///< A halving or doubling loop is over by then.
constexpr unsigned mostLawlessTurns = 40;

/// `i != end` holds again beyond the end, where no turn goes. Returns it as `i < end`.
Term asBound(Terms &terms, Term test, Term counter) {
  llvm::SmallVector<Term, 4> parts(conjuncts(test));
  for (Term &part : parts) {
    if (part->kind != Kind::Differs || !mentions(part, counter))
      continue;
    const Term form = unwrapped((*part)[0]);
    if (const Int slope = coefficientOf(form, counter); slope != 0)
      part = slope > 0 ? terms.compare(Kind::AtMost, form, part->value - 1)
                       : terms.compare(Kind::AtLeast, form, part->value + 1);
  }
  return test->isFalse() ? test : terms.all(parts);
}

/// A counter that has wrapped around would pass the test again, long after the loop is over.
/// Returns the test for the turns before any of its values wraps.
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

/// How many turns a loop that is entered takes, where its test is a linear bound. Null otherwise.
Term turnCount(Terms &terms, Term test, Term counter) {
  if (test->kind != Kind::AtMost && test->kind != Kind::AtLeast)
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

Term Evaluator::testInTurn(const Node &node, LoopStudy &study, Term turn) {
  const size_t mark = memory.mark();
  const llvm::SaveAndRestore entry(when);
  const llvm::SaveAndRestore probing(machine.isProbing, true);
  const size_t firstJump = jumps.size();
  for (Carried &cell : study.cells)
    if (turn && cell.law != Carried::Law::Unknown)
      machine.poke(cell.address(terms), valueInTurn(study, cell, turn), cell.type);
  const Term test = condition(node[0]);
  jumps.resize(firstJump);
  memory.rollBack(mark);
  return test;
}

/// The most turns that may be run exactly, as long as the test is decided.
unsigned Evaluator::turnsToUnroll(const Node &node, const LoopStudy &study) {
  using Law = Carried::Law;
  const auto decidesTest = [&](std::initializer_list<Law> laws) {
    return llvm::any_of(study.cells, [&](const Carried &cell) {
      return cell.placeholder && llvm::is_contained(laws, cell.law) &&
             mentions(study.test, cell.placeholder);
    });
  };
  const auto affords = [&](int64_t turns, int64_t steps) {
    return study.cost * turns < steps / (1 + (loopDepth * loopDepth));
  };
  if (decidesTest({Law::Halving, Law::Doubling}))
    return affords(8, 40'000) ? mostShiftTurns : 0;
  if (decidesTest({Law::Unknown}))
    return affords(mostLawlessTurns, 8'000) ? mostLawlessTurns : 0;
  if (machine.run || !affords(mostTableTurns, study.usesCuda ? 40'000 : 2'000))
    return 0;
  LoopStudy copy = study;
  const Term counter = terms.symbol(Role::HostCounter, "", {0, UINT16_MAX});
  const Term test = asBound(terms, testInTurn(node, copy, counter), counter);
  return substitute(terms, test, counter, terms.number(mostTableTurns))->isFalse()
             ? mostTableTurns + 1
             : 0;
}

/// Runs a turn as it stands. Returns false if the loop is over, or its test would be a branch.
bool Evaluator::exactTurn(const Node &node, bool mayBeUndecided,
                          llvm::SmallVectorImpl<Term> &exits) {
  LoopStudy unchanged;
  if (when->isFalse() || (!mayBeUndecided && !testInTurn(node, unchanged, nullptr)->isConstant()))
    return false;
  const Term test = condition(node[0]);
  exits.push_back(terms.both(when, terms.negate(test)));
  when = terms.both(when, test);
  evaluate(node[1]);
  evaluate(node[2]);
  return !when->isFalse();
}

/// After the loop nothing may depend on its counter, so a jump from some turn gets an unknown
/// condition. A `break` needs none: it arrives where the loop ends anyway.
void Evaluator::blurJumps(size_t firstJump, Term entry, Term counter, int64_t breakLabel) {
  const std::vector<Jump> made(jumps.begin() + static_cast<ptrdiff_t>(firstJump), jumps.end());
  jumps.resize(firstJump);
  when = entry;
  for (const Jump &out : made) {
    if (out.label == breakLabel)
      continue;
    const Term inFirstTurn = substitute(terms, terms.given(out.when, entry), counter, nothing());
    const Term taken = terms.isNonZero(
        machine.run ? machine.pure("jump", {inFirstTurn, terms.number(memory.serial())}, nullptr,
                                   OnExchange)
                    : machine.unknown(nullptr));
    jump(out.label, taken);
    when = terms.both(when, terms.negate(taken));
  }
}

/// A turn is reached only if the first and the one before it did not leave.
void Evaluator::restrictToReachedTurns(size_t firstStep, unsigned firstOrder, Term survives,
                                       Term counter) {
  const Term previous = substitute(terms, survives, counter, terms.add(counter, -1));
  const Term isReached =
      terms.either(terms.equal(counter, nothing()),
                   terms.both(previous, substitute(terms, survives, counter, nothing())));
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
  restrict(trace.launches);
  restrict(trace.uses);
  restrict(trace.transfers);
  restrict(trace.releases);
}

void Evaluator::leaveLoop(LoopStudy &study, Term entered, Term turns) {
  const llvm::SaveAndRestore afterwards(when, terms.both(when, entered));
  enterTurn(study, turns);
}

void Evaluator::summaryTurn(const Node &node, LoopStudy &study, int64_t breakLabel) {
  const Term entry = when;
  const Term entered = testInTurn(node, study, nullptr);
  if (entered->isFalse())
    return;
  const size_t mark = memory.mark();
  const size_t firstJump = jumps.size();
  const size_t firstStep = machine.run ? machine.run->steps.size() : 0;
  const auto firstObject = static_cast<unsigned>(trace.objects.size());
  const Term counter =
      terms.symbol(machine.run ? Role::Counter : Role::HostCounter, "turn", {0, UINT16_MAX});
  const llvm::SaveAndRestore summary(machine.isInSummaryTurn, true);
  const unsigned firstOrder = machine.event({}).order;
  Step *begin = machine.step(Step::Kind::LoopBegin, node.place);
  begin->value = counter;

  enterTurn(study, counter);
  const Term test = asBound(terms, condition(node[0]), counter);
  // What the test itself reads, it reads only after passing in the turn before.
  if (machine.run && !machine.isProbing && machine.run->steps.size() > firstStep + 1)
    restrictToReachedTurns(firstStep, firstOrder, test, counter);
  llvm::SmallVector<Term, 4> inTurn{when, beforeWrapping(terms, test, counter)};
  for (const Carried &cell : study.cells) {
    if (!cell.placeholder || !mentions(study.test, cell.placeholder))
      continue;
    // While sizes are unknown, a counter that goes below zero shows no wrap.
    if (cell.law == Carried::Law::Stride && cell.type->isInteger() && !cell.type->isSigned &&
        terms.wrap(cell.step, cell.type->bits(), true)->range.high < 0)
      inTurn.push_back(terms.compare(Kind::AtLeast, valueInTurn(study, cell, counter), 0));
    if (cell.law == Carried::Law::Halving || cell.law == Carried::Law::Doubling)
      inTurn.push_back(terms.compare(Kind::AtMost, counter, 30 / cell.step->value));
  }
  when = terms.all(inTurn);
  const Term running = when;
  evaluate(node[1]);
  evaluate(node[2]);
  const bool mayLeave = jumps.size() > firstJump;
  if (machine.run && !machine.isProbing && machine.run->steps.size() > firstStep) {
    for (const Carried &cell : study.cells)
      if (cell.law == Carried::Law::Stride && cell.type->isInteger() && cell.type->bits() == 32 &&
          !when->isFalse() && mentions(study.test, cell.placeholder))
        machine.run->narrowIndexes.push_back(
            {machine.event(node[2].place ? node[2].place : node.place),
             valueInTurn(study, cell, terms.add(counter, 1)), cell.type, nullptr, false, true});
    machine.run->steps[firstStep].when = running;
    machine.run->steps[firstStep].loopEnd = machine.run->steps.size();
  }
  if (mayLeave && !machine.isProbing)
    restrictToReachedTurns(firstStep, firstOrder, terms.given(when, running), counter);

  memory.forEachWriteSince(mark, [&](const Object &object, const Write &write) {
    const bool outlivesTurn = object.id < firstObject || !object.variable ||
                              object.variable->storage != Variable::Storage::Local;
    const auto isCell = [&](const Carried &cell) {
      return cell.object == &object && cell.law != Carried::Law::Unknown;
    };
    if (outlivesTurn && write.kind == Write::Kind::Copy)
      memory.forEachHeldValue(*write.source, [&](Term held) { machine.loseTrackOf(held); });
    if (outlivesTurn && write.kind == Write::Kind::Value && llvm::none_of(study.cells, isCell))
      machine.loseTrackOf(write.value);
  });
  collectChanges(mark, firstObject, study);
  memory.rollBack(mark);
  when = entry;
  leaveLoop(study, entered, mayLeave ? nullptr : turnCount(terms, test, counter));
  blurJumps(firstJump, entry, counter, breakLabel);
}

void Evaluator::loop(const Node &node, int64_t breakLabel) {
  LoopStudy study;
  const Term entered = testInTurn(node, study, nullptr);
  if (entered->isFalse()) {
    condition(node[0]);
    return;
  }
  const Term entry = when;
  const size_t firstJump = jumps.size();
  {
    const llvm::SaveAndRestore deeper(loopDepth, loopDepth + 1);
    study = studyLoop(node);
  }
  if (when->isFalse())
    return;
  if (machine.isProbing && study.repeats) {
    leaveLoop(study, entered, nullptr);
    return;
  }

  const unsigned decidedTurns = study.repeats ? turnsToUnroll(node, study) : 0;
  unsigned undecidedTurns = study.repeats ? 0 : 1;
  if (!machine.run && study.usesCuda && loopDepth < 3)
    undecidedTurns = study.allocates || machine.waitsMayFail ? 2 : 1;
  else if (!machine.run && decidedTurns == mostShiftTurns && study.cost < 40)
    undecidedTurns = mostShiftTurns - 1; // As in a search for the next power of two.
  const llvm::SaveAndRestore deeper(loopDepth, loopDepth + 1);
  llvm::SmallVector<Term, 8> exits;
  unsigned turn = 0;
  while (turn < std::max(decidedTurns, undecidedTurns) &&
         exactTurn(node, turn < undecidedTurns, exits))
    ++turn;
  if (undecidedTurns == mostShiftTurns - 1 && !when->isFalse())
    exits.push_back(std::exchange(when, terms.truth(false)));
  if (!when->isFalse())
    summaryTurn(node, study, breakLabel);
  exits.push_back(when);
  const bool ends = llvm::any_of(exits, [](Term exit) { return !exit->isFalse(); });
  when = jumps.size() == firstJump && ends ? entry : terms.any(exits);
}

} // namespace cudalint
