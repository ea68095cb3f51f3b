// Habits that the code shows without being run.
#include "engine/engine.h"
#include "engine/witnesses.h"
#include "model/walk.h"

namespace cudalint {
namespace {

/// Whether the function gives a local a value that is made of constants alone.
bool isSetToNumber(const Variable *variable, const Function &function) {
  return anyNode(function.body, [&](const Node &node) {
    return node.op == Op::Store && node[0].variable == variable &&
           !anyNode(node[1], [&](const Node &part) {
             return part.op == Op::Call || part.op == Op::Coordinate ||
                    (part.variable && (part.variable == variable || !part.variable->isConst ||
                                       (part.variable->storage == Variable::Storage::Local &&
                                        !isSetToNumber(part.variable, function))));
           });
  });
}

/// Whether a condition speaks of the launch's shape and of constants alone.
bool isAboutShape(const Node &condition, const Function &function) {
  const auto isShape = [](const Node &node) {
    return node.op == Op::Coordinate && coordinateOf(node) >= Coordinate::BlockDim;
  };
  return anyNode(condition, isShape) && !anyNode(condition, [&](const Node &node) {
           const bool isConstant = node.variable && node.variable->isConst &&
                                   (node.variable->storage == Variable::Storage::Global ||
                                    isSetToNumber(node.variable, function));
           return node.op == Op::Call || (node.op == Op::Coordinate && !isShape(node)) ||
                  (node.variable && !isConstant);
         });
}

bool hasEffect(Program &program, const Function *function) {
  if (function->name == "cudaPeekAtLastError")
    return false;
  if (!function->hasBody)
    return function->returnType->isStatus;
  // A getter may set something up on its first call, but nothing depends on this one.
  return !function->returnType->isPointer() &&
         llvm::any_of(program.reachableFrom(function), [](const Function *callee) {
           return callee->isKernel || (!callee->hasBody && callee->returnType->isStatus &&
                                       !llvm::StringRef(callee->name).contains("Get") &&
                                       !callee->name.starts_with("cudaPeek"));
         });
}

} // namespace

Decision<NoDetail> decide(Engine &engine, const Dispensable &call) {
  return {hasEffect(engine.analysis.program, &call.callee) ? Verdict(practice()) : proved};
}

Decision<NoDetail> decide(Engine & /*engine*/, const Avoided & /*avoided*/) { return {practice()}; }

Decision<NoDetail> decide(Engine & /*engine*/, const NoAssert &none) {
  return {practice().under(Circumstance::ShapeAssert, isAboutShape(none.condition, none.function))};
}

} // namespace cudalint
