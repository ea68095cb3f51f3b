// Values that device code passes through a type which cannot hold them.
#include "engine/engine.h"
#include "engine/witnesses.h"
#include "model/walk.h"

#include <llvm/ADT/Sequence.h>
#include <llvm/ADT/StringSet.h>

namespace cudalint {
namespace {

bool isShuffled(const Variable *parameter, const Function &function) {
  return anyNode(function.body, [&](const Node &node) {
    return node.op == Op::Call && node.function->name.starts_with("__shfl") &&
           node.operands.size() > 1 && node[1].op == Op::Load && node[1][0].variable == parameter;
  });
}

/// A wrapper of a shuffle returns a real number, but takes it as an integer.
std::optional<size_t> shuffledAsInteger(const Node &call) {
  if (call.type->isReal())
    for (const auto [index, parameter, argument] :
         llvm::zip(llvm::seq(call.operands.size()), call.function->parameters, call.operands))
      if (argument.op == Op::Convert && argument.type->isInteger() && argument[0].type->isReal() &&
          isShuffled(parameter, *call.function))
        return index;
  return std::nullopt;
}

/// The bits of a real element are read through a pointer to a narrower integer.
bool readsLowBits(const Node &load) {
  const Type *stored = underConversions(load[0]).type->element;
  return load[0].op == Op::Convert && load.type->isInteger() && stored && stored->isReal() &&
         stored->size > load.type->size && underConversions(load[0]).op == Op::Element;
}

/// A slot that is written in the same way never holds the real number.
bool storesLowBits(const Function &function, const Node &load) {
  return anyNode(function.body, [&](const Node &node) {
    return node.op == Op::Store && node[0].op == Op::Convert && node[0].type == load[0].type &&
           underConversions(node[0]).type == underConversions(load[0]).type;
  });
}

bool isHalf(const Node &address) {
  return address.type->element && address.type->element->name == "__half";
}

bool holdsSquare(const Node &value) {
  llvm::StringSet<> factors;
  return anyNode(value, [&](const Node &node) {
    return node.op == Op::Call && node.function->name == "operator*" && node.operands.size() > 1 &&
           llvm::any_of(llvm::ArrayRef(node.operands).take_front(2), [&](const Node &factor) {
             return isHalf(factor) && factor.place && !factors.insert(factor.place.text()).second;
           });
  });
}

bool addsSquareToHalf(const Node &node) {
  return node.op == Op::Call && node.function->name == "operator+=" && node.operands.size() == 2 &&
         node[0].op == Op::VariableAddress && isHalf(node[0]) && holdsSquare(node[1]);
}

} // namespace

Decisions<NarrowUse> decide(Engine &engine, const TypesWideEnough &wide) {
  const Function &function = wide.function;
  const bool addsWithOperator =
      llvm::any_of(engine.analysis.program.referencesOf(&function),
                   [](const Function *callee) { return callee->name == "operator+="; });
  Decisions<NarrowUse> decisions;
  const auto add = [&](const NarrowUse &use) {
    decisions.push_back(
        {practice().under(Circumstance::MadeUpArguments, function.hasMadeUpArguments), use,
         use.node->place});
  };
  forEachNode(function.body, [&](const Node &node) {
    if (const auto argument = node.op == Op::Call ? shuffledAsInteger(node) : std::nullopt)
      add({NarrowUse::Kind::Shuffle, &node, *argument});
    else if (node.op == Op::Load && function.isInstantiation && readsLowBits(node) &&
             !storesLowBits(function, node))
      add({NarrowUse::Kind::Bits, &node});
    else if (node.op == Op::Loop && addsWithOperator)
      forEachNode(node[1], [&](const Node &inner) {
        if (addsSquareToHalf(inner))
          add({NarrowUse::Kind::Squares, &inner});
      });
  });
  return decisions;
}

} // namespace cudalint
