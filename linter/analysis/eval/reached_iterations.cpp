#include "analysis/eval/reached_iterations.h"

namespace cudalint {
namespace {

/// Whether a value may come back to where it was, as the counter goes on.
bool mayRecur(Term value, Term counter, bool mayWrap) {
  bool recurs = false;
  forEachSubterm(value, OnCounter, [&](Term part) {
    recurs |= (llvm::is_contained({Kind::Remainder, Kind::BitAnd, Kind::BitOr, Kind::BitXor},
                                  part->kind) ||
               (mayWrap && part->kind == Kind::PowerOfTwo)) &&
              mentions(part, counter);
  });
  return recurs;
}

/// Whether a test that holds in two iterations holds in all between them.
bool holdsInBetween(Term test, Term counter, bool mayWrap) {
  if (!mentions(test, counter) || test->has(OnData))
    return true;
  if (test->kind == Kind::And || test->kind == Kind::Or)
    return llvm::count_if(test->operands, [&](Term part) { return mentions(part, counter); }) ==
               1 &&
           llvm::all_of(test->operands,
                        [&](Term part) { return holdsInBetween(part, counter, mayWrap); });
  const Term tested = test->isComparison() ? unwrapped((*test)[0]) : test;
  // What is halved to nothing stays there.
  const bool isHalved = (tested->kind == Kind::ShiftRight || tested->kind == Kind::Quotient) &&
                        !mentions((*tested)[0], counter);
  if (test->kind == Kind::Differs)
    return isHalved && test->value == 0;
  return isHalved || !mayRecur(test, counter, mayWrap);
}

/// Spells the first iterations out. Whether a later one is reached stays unknown.
Term holdsInEachEarlier(Machine &machine, Term test, Term counter) {
  constexpr Int spelledOut = 12;
  Terms &terms = machine.terms;
  const Term goesOn = terms.isNonZero(machine.pure(
      "goes on", {counter, terms.number(machine.memory.serial())}, nullptr, OnExchange));
  llvm::SmallVector<Term, spelledOut + 1> parts{
      terms.either(terms.compare(Kind::AtMost, counter, spelledOut), goesOn)};
  for (Int earlier = 0; earlier < spelledOut; ++earlier)
    parts.push_back(terms.either(terms.compare(Kind::AtMost, counter, earlier),
                                 substitute(terms, test, counter, terms.number(earlier))));
  return terms.all(parts);
}

/// The same exactly, for a test such as `i != last`. Null for other tests.
Term missesInEarlierIterations(Terms &terms, Term test, Term counter) {
  const Term tested = test->kind == Kind::Differs ? unwrapped((*test)[0]) : nullptr;
  const Int slope = tested ? coefficientOf(tested, counter) : 0;
  if (slope == 0)
    return nullptr;
  // How far the tested value has to go from the first iteration, in the direction that it moves.
  const Int sign = slope > 0 ? 1 : -1;
  const Term distance = terms.linear({tested, counter}, {-sign, sign * slope}, sign * test->value);
  if (mentions(distance, counter) || distance->has(OnData))
    return nullptr;
  const Term step = terms.number(sign * slope);
  return terms.any({terms.compare(Kind::AtMost, distance, -1),
                    terms.atMost(terms.multiply(counter, step), distance),
                    terms.isNonZero(terms.remainder(distance, step))});
}

Term holdsSoFar(Machine &machine, Term tests, Term counter, bool mayWrap) {
  Terms &terms = machine.terms;
  llvm::SmallVector<Term, 4> parts;
  for (const Term test : conjuncts(tests))
    if (const Term exact = missesInEarlierIterations(terms, test, counter))
      parts.push_back(exact);
    else if (machine.run && !holdsInBetween(test, counter, mayWrap))
      parts.push_back(holdsInEachEarlier(machine, test, counter));
  return terms.all(parts);
}

} // namespace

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

Term hasPassedSoFar(Machine &machine, Term test, Term counter) {
  // A loop's own counter is taken to stop doubling before it wraps.
  return holdsSoFar(machine, test, counter, /*mayWrap=*/false);
}

Term hasSurvivedSoFar(Machine &machine, Term survives, Term counter) {
  Terms &terms = machine.terms;
  const Term first = terms.number(0);
  const Term atEnds = terms.both(substitute(terms, survives, counter, terms.add(counter, -1)),
                                 substitute(terms, survives, counter, first));
  return terms.both(terms.either(terms.equal(counter, first), atEnds),
                    holdsSoFar(machine, survives, counter, /*mayWrap=*/true));
}

} // namespace cudalint
