#include "fixes/related_products.h"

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

Values valuesIn(const Function &function) {
  Values values;
  forEachNode(function.body, [&](const Node &node) {
    if (const Variable *variable = initializedVariable(node))
      values[variable] = &node[1];
  });
  return values;
}

/// Notes the products by a stride that a value is made of, where they differ between threads
/// or are themselves a stride.
class Ingredients {
public:
  explicit Ingredients(const Function &function) : values(valuesIn(function)) {
    forEachNode(function.body, [&](const Node &node) {
      if (node.op == Op::Divide || node.op == Op::Remainder)
        divisors.insert(loadedVariable(node[1]));
    });
  }

  /// Whether the value differs between threads.
  bool visit(const Node &expression) {
    const Node &node = underConversions(expression);
    const auto [known, isNew] = variesByThread.try_emplace(&node, false);
    if (!isNew)
      return known->second;
    bool varies = anyNode(node, [](const Node &part) {
      return part.op == Op::Element ||
             (part.op == Op::Coordinate && coordinateOf(part) < Coordinate::BlockDim);
    });
    const size_t before = products.size();
    if (const Node *value = values.lookup(loadedVariable(node))) {
      varies |= visit(*value);
      // One that an index is divided by is no larger than that, and a wide division is slow.
      if (!varies && isByStride(underConversions(*value)) &&
          !divisors.contains(loadedVariable(node)))
        products.push_back(underConversions(*value).place);
    } else if (node.op >= Op::Add && node.op <= Op::ShiftRight) {
      for (const Node &operand : node.operands)
        varies |= visit(operand);
    }
    // What is divided is taken apart into coordinates, and is no offset.
    if (node.op == Op::Divide || node.op == Op::Remainder || node.op == Op::ShiftRight)
      products.resize(before);
    if (varies && isByStride(node))
      products.push_back(node.place);
    return variesByThread[&node] = varies;
  }

  std::vector<Place> products;

private:
  Values values;
  llvm::DenseSet<const Variable *> divisors;
  llvm::DenseMap<const Node *, bool> variesByThread;
};

} // namespace

bool isByStride(const Node &node) {
  const auto isBounded = [](const Node &factor) {
    const Node &value = underConversions(factor);
    return value.op == Op::Integer ||
           (value.op == Op::Coordinate && coordinateOf(value) == Coordinate::BlockDim);
  };
  return node.op == Op::Multiply && node.type->isInteger() && node.type->size < 8 &&
         llvm::none_of(node.operands, isBounded);
}

std::vector<Place> productsWithin(const Function &function, Place product) {
  Ingredients ingredients(function);
  forEachNode(function.body, [&](const Node &node) {
    if (node.op == Op::Multiply && node.place == product)
      ingredients.visit(node);
  });
  // A cast at the product already serves those that are written in it.
  std::erase_if(ingredients.products, [&](Place found) { return product.contains(found); });
  return std::move(ingredients.products);
}

std::vector<Place> productsAddedTo(const Function &function, Place product) {
  const Values values = valuesIn(function);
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
