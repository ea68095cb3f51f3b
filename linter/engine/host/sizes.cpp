// Whether the host's sizes go through 32 bits on their way to an allocation, a copy or a grid, and
// wrap.
#include "engine/host/sizes.h"

#include "analysis/trace/events.h"
#include "analysis/trace/guards.h"
#include "engine/engine.h"
#include "engine/evidence.h"
#include "engine/solve/starting_values.h"
#include "engine/witnesses.h"

#include <llvm/ADT/SmallVectorExtras.h>

namespace cudalint {
namespace {

bool isWide(Term input) { return input->type && input->type->isWideInteger(); }

/// A product of two `int` sizes is everywhere, and seldom meant to pass 2^31.
bool expectsLargeSizes(Terms &terms, Term product) {
  const llvm::ArrayRef<Term> inputs = terms.hostVariables(product);
  const size_t degree = degreeOf(product, llvm::filter_to_vector(inputs, isSizeOfElement));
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

/// Whether the code around a copy or a grid is made for such sizes. Where all is narrow, to widen
/// one product would cure nothing.
bool isWideElsewhere(Terms &terms, const SizeFits &fits, Term product) {
  const auto indexesWide = [](const Launch &launch) {
    return launch.run && launch.run->narrowIndexes.empty() &&
           llvm::any_of(launch.run->steps, [](const Step &step) {
             return isGlobalAccess(step) && step.offset->has(OnBlock);
           });
  };
  const auto takesProduct = [&](const Launch &launch) {
    return llvm::any_of(launch.arguments, [&](Term argument) {
      return terms.hostVariables(argument) == terms.hostVariables(product);
    });
  };
  return llvm::any_of(fits.trace.launches, [&](const Launch &launch) {
    return (fits.of == SizeFits::Of::Grid ? &launch == &fits.event : takesProduct(launch)) &&
           indexesWide(launch);
  });
}

} // namespace

bool isLargeSize(Terms &terms, const NarrowIndex &product, const Event &use, Term size) {
  return product.order <= use.order && size && isPartOf(terms, product, size) &&
         (product.value->isConstant() || expectsLargeSizes(terms, product.value));
}

Decision<Overflow> decide(Engine &engine, const SizeFits &fits) {
  Terms &terms = engine.terms;
  const Event &use = fits.event;
  Decision<Overflow> decision{proved};
  const bool isAllocation = fits.of == SizeFits::Of::Allocation;
  // A grid's extent stays narrow, so nothing widens its products.
  for (const NarrowIndex &product : llvm::reverse(
           fits.of == SizeFits::Of::Grid ? fits.trace.narrowProducts : fits.trace.narrowSizes)) {
    if ((!isAllocation && ownerOf(product) != ownerOf(use)) ||
        !isLargeSize(terms, product, use, fits.size) || !mayBothHappen(terms, product, use))
      continue;
    const Int limit = limitOf(product);
    std::optional<Scenario> scenario = engine.scenarios.find({.trace = &fits.trace,
                                                              .order = use.order,
                                                              .goal = use.when,
                                                              .growing = product.value,
                                                              .beyond = limit},
                                                             Sample::Round);
    if (!decision.failure())
      decision = {tried};
    const Variables inputs = scenario ? scenario->inputsOf({product.value}) : Variables();
    // A size that is too large alone was cut down before this product.
    const auto isAbsurd = [&](Term input) {
      return scenario->valueOf(input) > std::min(mostThatIsOrdinary(input), limit);
    };
    const auto isMember = [&](Term input) { return isOwnMember(fits.trace, input); };
    if (!scenario)
      continue;
    Fails fails = failing(*scenario, inputs);
    const bool doCallersChoose = !inputs.empty() && (!engine.areInputsFree(fits.trace) ||
                                                     engine.isNeverPassed(fits.trace, fails));
    const bool isMeant =
        isAllocation || product.value->isConstant() || isWideElsewhere(terms, fits, product.value);
    const bool isProgramsInput = !inputs.empty() && fits.trace.entry->isMain();
    decision = {fails.needing(atMost(product.value, limit, product.place.spelling()))
                    .under(Circumstance::SeldomMeant,
                           !isMeant || isProgramsInput || llvm::any_of(inputs, isAbsurd))
                    .under(Circumstance::UnknownValue, llvm::any_of(inputs, isSizeOfUnknownType))
                    .under(Circumstance::UnrelatedInputs, llvm::any_of(inputs, isMember))
                    .under(Circumstance::CallersChoose, doCallersChoose),
                {&product, scenario->valueOf(product.value).value_or(0)}};
    // Another product may wrap with the source's own values.
    if (!isProgramsInput)
      break;
  }
  return decision;
}

} // namespace cudalint
