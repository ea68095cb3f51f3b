// A copy stays inside its buffers.
#include "engine/claims.h"
#include "engine/engine.h"
#include "engine/evidence.h"
#include "engine/witnesses.h"

namespace cudalint {
namespace {

/// Whether `reach` is a size times one more input, which no relation between the two makes fit.
bool isLargerByFactor(Term reach, Term size) {
  const llvm::ArrayRef<Term> whole = summandsOf(reach);
  const llvm::ArrayRef<Term> part = summandsOf(size);
  return whole.size() == 1 && part.size() == 1 && whole[0]->kind == Kind::Product &&
         !whole[0]->has(OnHavoc | OnCarried) && llvm::is_contained(whole[0]->operands, part[0]) &&
         llvm::all_of(
             whole[0]->operands,
             [&](Term factor) { return factor == part[0] || factor->role == Role::Input; }) &&
         coefficientOf(reach, whole[0]) >= coefficientOf(size, part[0]);
}

/// The same for a size and the length of one more vector.
bool isLargerByVector(Terms &terms, Term reach, Term size) {
  const Term more = terms.subtract(reach, size);
  const llvm::ArrayRef<Term> parts = summandsOf(more);
  return parts.size() == 1 && parts[0]->role == Role::Input &&
         parts[0]->name.ends_with(".size()") && coefficientOf(more, parts[0]) > 0 &&
         more->value == 0 && size->has(OnHost);
}

} // namespace

Decision<NoDetail> decide(Engine &engine, const Fits &fits) {
  Terms &terms = engine.terms;
  const Transfer &transfer = fits.event;
  const Target &target = fits.target;
  if (!target.object || !target.object->size)
    return {unsized(target.object, transfer.place)};
  const Term size = target.object->size;
  const Term reach = terms.add(target.offset, fits.end.length);
  if (terms.atMost(reach, size)->isTrue())
    return {proved};
  const Question question{
      &fits.trace,
      transfer.order,
      terms.all({transfer.when, target.when, terms.compare(Kind::AtLeast, fits.end.length, 1),
                 terms.compare(Kind::AtLeast, size, 1)}),
      {reach, size}};
  Claims<NoDetail> claims;
  bool isReached = false;
  for (const Sample sample : samplesFor(terms, question)) {
    // Round sizes hide faults, but they can show that an unknown size need not fail.
    if (claims.isSettled() || (sample == Sample::Round && !claims.best()))
      break;
    std::optional<Scenario> scenario = engine.scenarios.find(question, sample);
    if (!scenario)
      continue;
    isReached = true;
    if (scenario->valueOf(terms.less(size, reach)) != 1) {
      claims.addFit();
      continue;
    }
    Fails fails =
        failing(*scenario, scenario->inputsOf({reach, size}))
            .under(Circumstance::UnknownValue,
                   target.when->has(OnHavoc) || isInUnknownRounds(terms, transfer, reach));
    fails.witness.offset = scenario->valueOf(reach);
    fails.witness.size = scenario->valueOf(size);
    const auto ofReach = scenario->inputsOf({reach});
    const auto ofSize = scenario->inputsOf({size});
    const bool isCrossed =
        !target.object->isOutside && areCrossed(terms, fits.trace, transfer, ofReach, ofSize);
    claims.add(isCrossed || isLargerByFactor(unwrapped(reach), unwrapped(size)) ||
                       isLargerByVector(terms, unwrapped(reach), unwrapped(size))
                   ? Claim::Yes
                   : claimAbout(ofReach, ofSize),
               {fails});
  }
  return claims.best().value_or(Decision<NoDetail>{
      isReached ? tried : engine.scenarios.whyNotFound(fits.trace, transfer.place)});
}

} // namespace cudalint
