#include "analysis/dead_code.h"

#include "analysis/terms/range.h"
#include "model/walk.h"

#include <set>

namespace cudalint {
namespace {

std::optional<Int> combine(Op operation, Int left, Int right) {
  switch (operation) {
  case Op::Multiply:
    return saturatingProduct(left, right);
  case Op::Divide:
    return right == 0 ? std::nullopt : std::optional(left / right);
  case Op::Remainder:
    return right == 0 ? std::nullopt : std::optional(left % right);
  case Op::Less:
    return left < right;
  case Op::LessEqual:
    return left <= right;
  case Op::Greater:
    return left > right;
  case Op::GreaterEqual:
    return left >= right;
  case Op::Equal:
    return left == right;
  case Op::NotEqual:
    return left != right;
  case Op::And:
    return left != 0 && right != 0;
  case Op::Or:
    return left != 0 || right != 0;
  default:
    return std::nullopt;
  }
}

/// The value of a test that its numbers alone decide, as far as a dispatch on sizes needs.
std::optional<Int> fixedValueOf(const Node &expression) {
  const Node &node = underConversions(expression);
  if (node.op == Op::Integer)
    return node.integer < 0 ? std::nullopt : std::optional<Int>(node.integer);
  if (node.op == Op::Not) {
    const std::optional<Int> operand = fixedValueOf(node[0]);
    return operand ? std::optional<Int>(*operand == 0) : std::nullopt;
  }
  if (node.operands.size() != 2)
    return std::nullopt;
  const std::optional<Int> left = fixedValueOf(node[0]);
  const std::optional<Int> right = fixedValueOf(node[1]);
  if (node.op == Op::And && (left == 0 || right == 0))
    return 0;
  return left && right ? combine(node.op, *left, *right) : std::nullopt;
}

/// What is called in the arms that the function's own constants rule out.
std::vector<const Function *> calleesRuledOut(const Function &function) {
  std::vector<const Function *> callees;
  forEachNode(function.body, [&](const Node &node) {
    if (const std::optional<Int> test = node.op == Op::If ? fixedValueOf(node[0]) : std::nullopt)
      forEachNode(node[*test == 0 ? 1 : 2], [&](const Node &part) {
        if (part.op == Op::Call)
          callees.push_back(part.function);
      });
  });
  return callees;
}

} // namespace

std::vector<const Function *> casesNotTaken(Program &program,
                                            const llvm::DenseSet<const Function *> &reached) {
  std::set<Place> places;
  for (const Function *function : reached)
    places.insert(function->place);
  const auto isIdleCopy = [&](const Function *function) {
    return function->place && !reached.contains(function) && places.contains(function->place);
  };
  std::vector<const Function *> dead;
  const auto bury = [&](const Function *function) {
    if (!isIdleCopy(function))
      return;
    dead.push_back(function);
    llvm::copy_if(program.reachableFrom(function), std::back_inserter(dead), isIdleCopy);
  };
  for (const Function &function : program.module().functions)
    if (function.isLambda && !reached.contains(&function))
      bury(&function);
    else if (function.isInstantiation && !function.runsOnDevice && program.usesCuda(&function))
      llvm::for_each(calleesRuledOut(function), bury);
  return dead;
}

} // namespace cudalint
