#include "engine/kernel/sizes_that_fit.h"

#include "analysis/limits.h"
#include "engine/host/sizes.h"
#include "engine/kernel/index_shapes.h"
#include "engine/solve/fixed_launch.h"

#include <llvm/ADT/SetVector.h>

namespace cudalint {
namespace {

/// Such a product has a finding of its own, and the kernel's index is the next to wrap.
bool isReportedSize(Terms &terms, const Trace &trace, Term product) {
  return !trace.entry->isMain() && llvm::any_of(trace.narrowSizes, [&](const NarrowIndex &size) {
    return size.value == product && llvm::any_of(trace.allocations, [&](const Allocation &made) {
             return isLargeSize(terms, size, made, made.object->size);
           });
  });
}

} // namespace

Variables cappedSizes(const Trace &trace, const Launch &launch) {
  Variables capped;
  const auto addCaps = [&](Term condition) {
    for (const Term part : conjuncts(condition))
      for (const Term way : alternativesOf(part))
        if (way->kind == Kind::AtMost && (*way)[0]->isVariable() &&
            Range{powerOfTwo(30), powerOfTwo(32)}.contains(way->value))
          capped.push_back((*way)[0]);
  };
  addCaps(launch.when);
  for (const Fact &fact : trace.facts)
    if (fact.order < launch.order)
      addCaps(fact.holds);
  return capped;
}

bool isSizeFromHost(const Variable &parameter, Term argument) {
  return parameter.type->isInteger() && !parameter.type->isEnum && argument->has(OnHost);
}

Question launchedWithSizesThatFit(Terms &terms, const Trace &trace, const Launch &launch) {
  Question launched = questionFor(terms, trace, launch, Buffers::AnySize);
  // A size that the host passes as an `int` would overflow there first, so it is not that large.
  for (const auto [parameter, argument] : llvm::zip(launch.kernel->parameters, launch.arguments))
    if (isSizeFromHost(*parameter, argument) && !parameter->type->isWideInteger())
      launched.goal = terms.both(launched.goal,
                                 terms.compare(Kind::AtMost, unwrapped(argument),
                                               Range::ofType(32, parameter->type->isSigned).high));
  // The same goes for a product that it works out on the way.
  constexpr size_t mostProducts = 16;
  llvm::SmallSetVector<Term, 16> fitting;
  for (const NarrowIndex &product : llvm::reverse(trace.narrowProducts))
    if (product.order < launch.order && fitting.size() < mostProducts &&
        terms.implies(launch.when, product.when) && !isReportedSize(terms, trace, product.value))
      fitting.insert(terms.compare(Kind::AtMost, product.value, limitOf(product)));
  // Sizes at which an earlier launch is refused have failed by now.
  for (const Launch &earlier : trace.launches)
    if (earlier.order < launch.order && fitting.size() < 2 * mostProducts)
      for (size_t axis = 0; axis < 3; ++axis)
        for (const auto &[extent, most] : {std::pair(earlier.grid[axis], mostBlocks[axis]),
                                           std::pair(earlier.block[axis], mostThreads[axis])})
          if (extent->has(OnHost) && most < INT32_MAX && terms.implies(launch.when, earlier.when))
            fitting.insert(terms.compare(Kind::AtMost, extent, most));
  launched.goal = terms.both(launched.goal, terms.all(fitting.getArrayRef()));
  return launched;
}

} // namespace cudalint
