#include "analysis/allocating_helpers.h"

#include "model/variables.h"
#include "model/walk.h"

namespace cudalint {
namespace {

/// What a helper's one call of an allocator makes in a variable that `isTarget` accepts.
std::optional<Resource> soleResourceIn(const Function &helper,
                                       llvm::function_ref<bool(const Node &)> isTarget) {
  llvm::SmallVector<Resource, 1> made;
  forEachNode(helper.body, [&](const Node &node) {
    if (node.op == Op::Call && !node.operands.empty() &&
        node.function->origin != Function::Origin::User)
      if (const std::optional<Resource> resource = resourceMadeBy(node.function->name);
          resource && isTarget(node[0]))
        made.push_back(*resource);
  });
  return made.size() == 1 && !allocatesOnHost(helper.body) ? std::optional(made[0]) : std::nullopt;
}

/// What a helper makes in a local of its own, and does nothing with but to return it.
std::optional<Resource> resourceReturnedBy(const Node &value) {
  const Node &call = underConversions(value);
  if (call.op != Op::Call || call.function->origin != Function::Origin::User)
    return std::nullopt;
  const Node &body = call.function->body;
  return soleResourceIn(*call.function, [&](const Node &target) {
    const Variable *local = underConversions(target).variable;
    const auto isIt = [&](const Node &operand) { return loadedVariable(operand) == local; };
    const auto returnsIt = [&](const Node &node) {
      return node.op == Op::Return && llvm::any_of(node.operands, isIt);
    };
    const auto isHanded = [&](const Node &operand) {
      return isIt(operand) || underConversions(operand).variable == local;
    };
    const auto keepsIt = [&](const Node &node) {
      return node.op == Op::Store ? isIt(node[1])
                                  : node.op == Op::Call && !node.function->returnType->isStatus &&
                                        llvm::any_of(node.operands, isHanded);
    };
    return local && local->storage == Variable::Storage::Local && anyNode(body, returnsIt) &&
           !anyNode(body, keepsIt);
  });
}

/// What a call makes in its first argument, by itself or as a helper that passes that on.
std::optional<Resource> resourceMadeThrough(const Function &callee) {
  if (callee.origin != Function::Origin::User)
    return resourceMadeBy(callee.name);
  const Variable *target = callee.parameters.empty() ? nullptr : callee.parameters[0];
  if (!target || !target->type->element || !target->type->element->isPointer())
    return std::nullopt;
  return soleResourceIn(callee, [&](const Node &first) { return loadedVariable(first) == target; });
}

} // namespace

bool allocatesOnHost(const Node &value) {
  return anyNode(value, [](const Node &node) {
    return node.op == Op::New ||
           (node.op == Op::Call && llvm::is_contained({"malloc", "calloc"}, node.function->name));
  });
}

std::optional<Resource> resourceMadeAt(const Node &node) {
  if (node.op == Op::Store && node[0].op == Op::Member)
    return resourceReturnedBy(node[1]);
  return node.op == Op::Call && !node.operands.empty() ? resourceMadeThrough(*node.function)
                                                       : std::nullopt;
}

} // namespace cudalint
