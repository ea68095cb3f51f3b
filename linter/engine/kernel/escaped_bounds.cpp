// A read that goes past the bound that the kernel keeps to in another access.
#include "engine/kernel/beliefs.h"
#include "engine/kernel/index_shapes.h"
#include "engine/witnesses.h"

namespace cudalint {
namespace {

/// The factor by which `whole` holds all the summands of `part`; 0 if there is none.
Int multipleIn(Term whole, Term part) {
  const llvm::ArrayRef<Term> summands = summandsOf(part);
  const Int factor = coefficientOf(whole, summands[0]) / coefficientOf(part, summands[0]);
  return llvm::all_of(summands,
                      [&](Term summand) {
                        return coefficientOf(whole, summand) ==
                               factor * coefficientOf(part, summand);
                      })
             ? factor
             : 0;
}

/// Whether `read` has a test against the same size as `bound`, but of some other index.
bool hasLooserBound(FixedLaunch &fixed, const Step &read, Term bound) {
  const Variables size = fixed.scenario.inputsOf({bound});
  bool isLooser = false;
  for (const Term test : conjuncts(read.when)) {
    const Term own = fixed(test);
    if (!isBound(test) || own->isFalse())
      continue;
    // A test of the same index, as at the edge of a stencil, is the read's own bound.
    if ((*test)[0] == (*bound)[0] ||
        (own->isComparison() && multipleIn((*own)[0], (*fixed(bound))[0]) != 0))
      return false;
    const Variables inputs = fixed.scenario.inputsOf({test});
    isLooser |= isSubset(inputs, size) && isSubset(size, inputs) &&
                (test->traits & OnBlock) == (bound->traits & OnBlock);
  }
  return isLooser;
}

/// One access may take the index for a row of the buffer, and another for a column.
bool isOfSameAxis(FixedLaunch &fixed, const Step &one, const Step &other, Term index) {
  const Int stride = multipleIn(fixed(other.offset), index);
  return stride == 0 || stride == multipleIn(fixed(one.offset), index);
}

std::optional<Decision<Contrast>> escapesBound(Engine &engine, FixedLaunch &fixed,
                                               const Step &guarded, Term bound) {
  Terms &terms = engine.terms;
  const Term holds = fixed(bound);
  if (!holds->isComparison() || !holds->has(OnBlock | OnCounter))
    return std::nullopt;
  for (const Step &read : fixed.launch->run->steps) {
    // A buffer that is written beyond the size is often padded on purpose.
    if (!isGlobalAccess(read) || read.writes() || read.object->size || read.offset->has(OnData) ||
        multipleIn(withoutWraps(terms, fixed(read.offset)), (*holds)[0]) *
                (holds->kind == Kind::AtMost ? 1 : -1) <=
            0 ||
        !hasLooserBound(fixed, read, bound) ||
        (read.object == guarded.object && !isOfSameAxis(fixed, read, guarded, (*holds)[0])))
      continue;
    if (const Answer answer = engine.solve(
            *fixed.launch, terms.both(asEvidence(terms, fixed(read.when)), terms.negate(holds))))
      return Decision<Contrast>{
          failing(fixed, fixed.scenario.inputsOf({bound}), {fixed.threadIn(answer)})
              .under(Circumstance::Practice)
              .under(Circumstance::UnknownValue, bound->has(OnCarried)),
          {{&read}, Contrast::Kind::Guard, &guarded},
          read.place};
  }
  return std::nullopt;
}

} // namespace

Decisions<Contrast> decide(Engine &engine, const GuardsAgree &run) {
  constexpr size_t mostBounds = 8;
  llvm::MapVector<Term, const Step *> bounds;
  for (const Step &step : run.steps())
    for (const Term test : isGlobalAccess(step) ? conjuncts(step.when) : llvm::ArrayRef<Term>())
      if (isBound(test) && test->has(OnThread) && !run.launch.isSynthetic)
        bounds.try_emplace(test, &step);
  if (bounds.size() > mostBounds)
    engine.scenarios.shortfall = Reason::SearchBudget;
  for (const auto &[bound, guarded] : bounds.getArrayRef().take_front(mostBounds))
    for (FixedLaunch &fixed : engine.samples(run))
      if (std::optional<Decision<Contrast>> escaped = escapesBound(engine, fixed, *guarded, bound))
        return {*escaped};
  return {{tried}};
}

} // namespace cudalint
