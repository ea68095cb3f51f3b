// Whether the size of an allocation is computed in 32 bits and wraps.
#include "engine/engine.h"
#include "engine/witnesses.h"

namespace cudalint {
namespace {

/// How many inputs are multiplied together at most.
size_t degreeOf(Term value) {
  if (!value->has(OnHost) || value->isVariable())
    return value->has(OnHost) ? 1 : 0;
  const auto degrees = llvm::map_range(value->operands, degreeOf);
  return value->kind == Kind::Product ? llvm::sum_of(degrees, size_t{0})
                                      : *llvm::max_element(degrees);
}

/// A product of two `int` sizes is everywhere, and seldom meant to pass 2^31.
bool expectsLargeSizes(Terms &terms, Term product) {
  const llvm::ArrayRef<Term> inputs = terms.hostVariables(product);
  return !anyHas(inputs, OnHavoc | OnCarried) && degreeOf(product) >= 2 &&
         (degreeOf(product) >= 3 ||
          llvm::any_of(inputs, [](Term input) { return input->type && input->type->size == 8; }));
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
    std::optional<Scenario> scenario = engine.scenarios.find(
        {&fits.trace,
         made.order,
         terms.both(made.when, terms.compare(Kind::AtLeast, product.value, limit + 1)),
         {product.value}},
        Sample::Round);
    verdict = tried;
    const Variables inputs = scenario ? scenario->inputsOf({product.value}) : Variables();
    const Int reached = scenario ? scenario->valueOf(product.value).value_or(0) : 0;
    // A witness far beyond the limit has some absurd extent in it.
    if (scenario && (inputs.empty() || (!fits.trace.entry->isMain() && reached <= 2 * limit)))
      return {failing(*scenario, inputs)
                  .under(Circumstance::CallersChoose,
                         !inputs.empty() && !engine.areInputsFree(fits.trace)),
              {&product, reached}};
  }
  return {verdict};
}

} // namespace cudalint
