// Whether a 64-bit count is cut down to 32 bits on its way into a kernel.
#include "analysis/trace/events.h"
#include "engine/engine.h"
#include "engine/witnesses.h"
#include "model/variables.h"
#include "model/walk.h"

namespace cudalint {
namespace {

bool isWideInput(Term variable) {
  return variable->role == Role::Input && variable->type && variable->type->isWideInteger();
}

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

} // namespace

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

} // namespace cudalint
