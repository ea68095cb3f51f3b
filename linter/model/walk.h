#pragma once

#include "model/module.h"

#include <algorithm>

namespace cudalint {

/// Visits `node` and everything below it, operands before the node that uses them.
template <typename Visit>
void forEachNode(const Node &node, const Visit &visit) {
  for (const Node &operand : node.operands)
    forEachNode(operand, visit);
  visit(node);
}

template <typename Test>
bool anyNode(const Node &node, const Test &test) {
  return test(node) || std::ranges::any_of(node.operands, [&](const Node &operand) {
           return anyNode(operand, test);
         });
}

/// The expression under the casts and the `&` of an argument such as `(void **)&d_x`.
inline const Node &underConversions(const Node &node) {
  const Node *inner = &node;
  while (inner->op == Op::Convert)
    inner = &inner->operands.front();
  return *inner;
}

inline bool isAssignment(const Node &node) { return node.op == Op::Store || node.op == Op::Update; }
/// `<`, `<=`, `>` or `>=`.
inline bool isOrdering(const Node &node) {
  return node.op >= Op::Less && node.op <= Op::GreaterEqual;
}

/// For an `Op::Coordinate` such as `blockIdx.y`: which variable it reads, and along which axis.
inline Coordinate coordinateOf(const Node &node) {
  return static_cast<Coordinate>(node.integer / 3);
}
inline size_t axisOf(const Node &node) { return static_cast<size_t>(node.integer % 3); }

/// The variable that an address lies in, when the expression alone shows it.
inline const Variable *addressedVariable(const Node &address) {
  if (address.op == Op::Member || address.op == Op::Element)
    return addressedVariable(address[0]);
  return address.op == Op::VariableAddress ? address.variable : nullptr;
}

} // namespace cudalint
