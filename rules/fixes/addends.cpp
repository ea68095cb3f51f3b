#include "rules/fixes/addends.h"

#include "model/variables.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/SetVector.h>

namespace cudalint {
namespace {

using Values = llvm::DenseMap<const Variable *, const Node *>;
using Parts = llvm::SmallSetVector<const Node *, 16>;

void addParts(const Node &expression, const Values &values, Parts &parts) {
  const Node &node = underConversions(expression);
  if (!parts.insert(&node))
    return;
  if (node.op == Op::Add || node.op == Op::Subtract || node.op == Op::Element)
    for (const Node &operand : node.operands)
      addParts(operand, values, parts);
  else if (const Node *value = values.lookup(loadedVariable(node)))
    addParts(*value, values, parts);
}

bool isByStride(const Node &node) {
  const auto isBounded = [](const Node &factor) {
    const Node &value = underConversions(factor);
    return value.op == Op::Integer ||
           (value.op == Op::Coordinate && coordinateOf(value) == Coordinate::BlockDim);
  };
  return node.op == Op::Multiply && node.type->isInteger() && node.type->size < 8 &&
         llvm::none_of(node.operands, isBounded);
}

} // namespace

std::vector<Place> productsAddedTo(const Function &function, Place product) {
  Values values;
  forEachNode(function.body, [&](const Node &node) {
    if (const Variable *variable = initializedVariable(node))
      values[variable] = &node[1];
  });
  std::vector<Place> found;
  forEachNode(function.body, [&](const Node &node) {
    if (node.op != Op::Add && node.op != Op::Element)
      return;
    Parts parts;
    addParts(node, values, parts);
    const auto holdsProduct = [&](const Node *part) {
      return (part->op == Op::Multiply || part->op == Op::ShiftLeft) &&
             part->place.contains(product);
    };
    if (llvm::none_of(parts, holdsProduct))
      return;
    for (const Node *part : parts)
      if (isByStride(*part) && part->place != product && !llvm::is_contained(found, part->place))
        found.push_back(part->place);
  });
  return found;
}

} // namespace cudalint
