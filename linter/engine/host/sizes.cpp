// Whether the size of an allocation is computed in 32 bits and wraps.
#include "engine/engine.h"
#include "engine/witnesses.h"

namespace cudalint {
namespace {

/// A product of two `int` sizes is everywhere, and seldom meant to pass 2^31.
bool expectsLargeSizes(Terms &terms, Term product) {
  const llvm::ArrayRef<Term> inputs = terms.hostVariables(product);
  const size_t degree = degreeOf(product);
  const auto isWide = [](Term input) { return input->type && input->type->size == 8; };
  const auto isNamedInput = [](Term input) {
    return input->role == Role::Input && !input->name.empty();
  };
  // Of three sizes, one may be a share that the code has worked out.
  return degree >= 3
             ? llvm::count_if(inputs, isNamedInput) >= 2
             : degree == 2 && !anyHas(inputs, OnHavoc | OnCarried) && llvm::any_of(inputs, isWide);
}

bool isPartOf(Terms &terms, const NarrowIndex &product, Term size) {
  if (!product.value->isConstant())
    return isSubset(terms.hostVariables(product.value), terms.hostVariables(size));
  const Int wrapped = terms.wrap(product.value, 32, product.type->isSigned)->value;
  // A negative one has wrapped once more on its way to a `size_t`.
  return size->isConstant() && wrapped != 0 &&
         llvm::any_of(std::array<Int, 5>{1, 2, 4, 8, 16}, [&](Int element) {
           return static_cast<uint64_t>(wrapped * element) == static_cast<uint64_t>(size->value);
         });
}

} // namespace

Decision<Overflow> decide(Engine &engine, const SizeFits &fits) {
  Terms &terms = engine.terms;
  const Allocation &made = fits.event;
  Verdict verdict = proved;
  for (const NarrowIndex &product : llvm::reverse(fits.trace.narrowSizes)) {
    if (product.order > made.order || !made.object->size ||
        !isPartOf(terms, product, made.object->size) ||
        !(product.value->isConstant() || expectsLargeSizes(terms, product.value)))
      continue;
    const Int limit = Range::ofType(32, product.type->isSigned).high;
    std::optional<Scenario> scenario = engine.scenarios.find({.trace = &fits.trace,
                                                              .order = made.order,
                                                              .goal = made.when,
                                                              .growing = product.value,
                                                              .beyond = limit},
                                                             Sample::Round);
    verdict = tried;
    const Variables inputs = scenario ? scenario->inputsOf({product.value}) : Variables();
    if (scenario && (inputs.empty() || !fits.trace.entry->isMain()))
      return {failing(*scenario, inputs)
                  .needing(atMost(product.value, limit, product.place.spelling()))
                  .under(Circumstance::CallersChoose,
                         !inputs.empty() && !engine.areInputsFree(fits.trace)),
              {&product, scenario->valueOf(product.value).value_or(0)}};
  }
  return {verdict};
}

} // namespace cudalint
