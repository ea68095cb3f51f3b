// Whether the host's sizes go through 32 bits on their way to an allocation or a kernel, and wrap.
#include "engine/host/sizes.h"

#include "analysis/trace/events.h"
#include "analysis/trace/guards.h"
#include "engine/engine.h"
#include "engine/solve/starting_values.h"
#include "engine/witnesses.h"
#include "model/variables.h"
#include "model/walk.h"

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

bool isWideInput(Term variable) { return variable->role == Role::Input && isWide(variable); }

bool isWideVariable(const Variable *variable) {
  return variable && variable->type->isWideInteger();
}

bool isComparedWithWide(const Function &kernel, const Variable *parameter) {
  return anyNode(kernel.body, [&](const Node &node) {
    return isOrdering(node) &&
           llvm::is_contained({loadedVariable(node[0]), loadedVariable(node[1])}, parameter) &&
           (isWideVariable(loadedVariable(node[0])) || isWideVariable(loadedVariable(node[1])));
  });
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

Decisions<Narrowing> decide(Engine &engine, const ArgumentsFit &fit) {
  const Launch &launch = fit.event;
  Decisions<Narrowing> decisions;
  for (const auto [index, parameter] : llvm::enumerate(
           llvm::ArrayRef(launch.kernel->parameters).take_front(launch.arguments.size()))) {
    const Term count = unwrapped(launch.arguments[index]);
    const Type *narrow = parameter->type->isWideInteger() && index < launch.argumentTypes.size()
                             ? launch.argumentTypes[index]
                             : parameter->type;
    if (!narrow->isInteger() || narrow->size != 4)
      continue;
    // One extent stays small; a count of elements need not.
    const bool isWideProduct = count->kind == Kind::Product &&
                               llvm::all_of(engine.terms.hostVariables(count), isWideInput);
    if (!llvm::is_contained(fit.trace.elementCounts, count) &&
        !(isWideProduct && isComparedWithWide(*launch.kernel, parameter)))
      continue;
    const Int limit = Range::ofType(32, narrow->isSigned).high;
    const auto cut = llvm::find_if(fit.trace.narrowProducts, [&](const NarrowIndex &earlier) {
      return earlier.value == count && mayBothHappen(engine.terms, earlier, launch);
    });
    const Place onTheWay = narrow == parameter->type               ? Place()
                           : cut == fit.trace.narrowProducts.end() ? launch.argumentPlaces[index]
                                                                   : cut->place;
    const std::optional<Scenario> scenario = engine.scenarios.find({.trace = &fit.trace,
                                                                    .order = launch.order,
                                                                    .goal = launch.when,
                                                                    .growing = count,
                                                                    .beyond = limit},
                                                                   Sample::Round);
    if (!scenario) {
      decisions.push_back({tried});
      continue;
    }
    const bool takesWideSizes = llvm::any_of(launch.kernel->parameters, isWideVariable) ||
                                isComparedWithWide(*launch.kernel, parameter);
    decisions.push_back({failing(*scenario, engine.terms.hostVariables(count))
                             .needing(atMost(count, limit, launch.argumentPlaces[index].spelling()))
                             .under(Circumstance::SeldomMeant, !takesWideSizes)
                             .under(Circumstance::CallersChoose, !engine.areInputsFree(fit.trace)),
                         {index, onTheWay}});
  }
  return decisions;
}

Decision<Overflow> decide(Engine &engine, const SizeFits &fits) {
  Terms &terms = engine.terms;
  const Event &use = fits.event;
  Verdict verdict = proved;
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
    verdict = tried;
    const Variables inputs = scenario ? scenario->inputsOf({product.value}) : Variables();
    // A size that is too large alone was cut down before this product.
    const auto isAbsurd = [&](Term input) {
      return scenario->valueOf(input) > std::min(mostThatIsOrdinary(input), limit);
    };
    const auto isMember = [&](Term input) { return isOwnMember(fits.trace, input); };
    if (!scenario || (!inputs.empty() && fits.trace.entry->isMain()))
      continue;
    Fails fails = failing(*scenario, inputs);
    const bool doCallersChoose = !inputs.empty() && (!engine.areInputsFree(fits.trace) ||
                                                     engine.isNeverPassed(fits.trace, fails));
    const bool isMeant =
        isAllocation || product.value->isConstant() || isWideElsewhere(terms, fits, product.value);
    return {fails.needing(atMost(product.value, limit, product.place.spelling()))
                .under(Circumstance::SeldomMeant, !isMeant || llvm::any_of(inputs, isAbsurd))
                .under(Circumstance::UnknownValue, llvm::any_of(inputs, isSizeOfUnknownType))
                .under(Circumstance::UnrelatedInputs, llvm::any_of(inputs, isMember))
                .under(Circumstance::CallersChoose, doCallersChoose),
            {&product, scenario->valueOf(product.value).value_or(0)}};
  }
  return {verdict};
}

} // namespace cudalint
