#include "analysis/frames.h"

#include "model/walk.h"

namespace cudalint {
namespace {

bool holdsArray(const Type *type) {
  return type->kind == Type::Kind::Array ||
         llvm::any_of(type->fields,
                      [](const Type::Field &field) { return holdsArray(field.type); });
}

Frames::Arrays together(Frames::Arrays first, Frames::Arrays second) {
  const bool keepsFirst =
      !second.largest || (first.largest && first.largest->type->size >= second.largest->type->size);
  return {first.bytes + second.bytes, keepsFirst ? first.largest : second.largest};
}

/// Arrays in scopes that do not overlap share their space.
Frames::Arrays arraysIn(const Node &node, const Frames::Variables *only = nullptr) {
  if (node.op == Op::Declare && Frames::isArray(*node.variable) &&
      (!only || only->contains(node.variable)))
    return {node.variable->type->size, node.variable};
  Frames::Arrays lasting;
  Frames::Arrays passing;
  for (const Node &operand : node.operands) {
    const Frames::Arrays inner = arraysIn(operand, only);
    if (operand.op == Op::Declare || operand.op == Op::Sequence)
      lasting = together(lasting, inner);
    else if (inner.bytes > passing.bytes)
      passing = inner;
  }
  return together(lasting, passing);
}

} // namespace

bool Frames::isArray(const Variable &variable) {
  return holdsArray(variable.type) && !variable.isTemporary && !variable.isConst && variable.isUsed;
}

Frames::Arrays Frames::deepestArrays(const Function *function) {
  if (const auto [slot, isNew] = known.try_emplace(function); !isNew)
    return slot->second;
  Arrays deepest;
  for (const Function *callee : program.referencesOf(function))
    if (const Arrays below = callee->isKernel ? Arrays() : deepestArrays(callee);
        below.bytes > deepest.bytes)
      deepest = below;
  return known[function] = program.declaresAggregates(function)
                               ? together(arraysIn(function->body, only), deepest)
                               : deepest;
}

Int Frames::estimate(const Function *function) {
  constexpr Int bytesPerSavedValue = 8;
  return arraysIn(function->body).bytes +
         (bytesPerSavedValue * (1 + static_cast<Int>(function->parameters.size())));
}

} // namespace cudalint
