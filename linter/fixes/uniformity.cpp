#include "fixes/uniformity.h"

#include "model/walk.h"

#include <llvm/ADT/STLExtras.h>

namespace cudalint {

Uniformity::Uniformity(const Function &function) : function(function) {
  if (!function.isKernel)
    varying.insert_range(function.parameters);
  for (size_t known = SIZE_MAX; known != varying.size() + divergent.size();) {
    known = varying.size() + divergent.size();
    visit(function.body, /*isDivergent=*/false, {});
  }
}

bool Uniformity::holdsAt(Place place) const {
  return !function.hasErrors &&
         llvm::none_of(divergent, [&](Place part) { return part.contains(place); });
}

bool Uniformity::varies(const Node &expression) const {
  return anyNode(expression, [&](const Node &node) {
    if (node.op == Op::VariableAddress)
      return varying.contains(node.variable) ||
             node.variable->storage == Variable::Storage::Shared ||
             node.variable->storage == Variable::Storage::DynamicShared;
    if (node.op == Op::Call)
      return !llvm::is_contained({"min", "max", "ceil", "ceilf"},
                                 llvm::StringRef(node.function->name));
    return node.op == Op::Unknown || node.op == Op::Pure || node.op == Op::CallIndirect ||
           (node.op == Op::Coordinate && coordinateOf(node) == Coordinate::ThreadIdx);
  });
}

void Uniformity::visit(const Node &node, bool isDivergent, Place loop) {
  const auto markDivergent = [&](Place place) {
    if (!llvm::is_contained(divergent, place))
      divergent.push_back(place);
  };
  const auto restFrom = [&](Place place) {
    return place ? Place{place.file, place.begin, function.extent.end} : function.extent;
  };
  const bool branches =
      node.op == Op::If || node.op == Op::Loop || node.op == Op::And || node.op == Op::Or;
  if ((branches && varies(node[0])) || (node.op == Op::Loop && !holdsAt(node.place))) {
    isDivergent = true;
    markDivergent(node.place);
  }
  // Threads that leave a loop early miss its later iterations, and those that return miss the rest.
  if (node.op == Op::Switch && varies(node[0]))
    markDivergent(restFrom(node.place));
  else if (isDivergent && node.op == Op::Return)
    markDivergent(restFrom(loop ? loop : node.place));
  else if (isDivergent && node.op == Op::Jump)
    markDivergent(loop ? loop : function.extent);
  const bool assigns = isAssignment(node) || node.op == Op::Copy;
  if (assigns && (isDivergent || varies(node)))
    varying.insert(addressedVariable(node[0]));
  for (const Node &operand : node.operands) {
    // Anything may write through an address that is handed on.
    const bool isTarget = &operand == &node[0] && (assigns || node.op == Op::Load ||
                                                   node.op == Op::Member || node.op == Op::Element);
    if (!isTarget && node.op != Op::Copy)
      if (const Variable *variable = addressedVariable(operand); variable && !variable->isConst)
        varying.insert(variable);
    visit(operand, isDivergent, node.op == Op::Loop ? node.place : loop);
  }
}

} // namespace cudalint
