#include "analysis/dead_code.h"

#include "model/walk.h"

#include <set>

namespace cudalint {
namespace {

/// The value of a test that is made of numbers alone, as far as a dispatch on sizes needs.
std::optional<int64_t> fixedValueOf(const Node &expression) {
  const Node &node = underConversions(expression);
  if (node.op == Op::Integer)
    return node.integer;
  if (!llvm::is_contained({Op::And, Op::Divide, Op::Equal, Op::Greater, Op::Less}, node.op))
    return std::nullopt;
  const std::optional<int64_t> left = fixedValueOf(node[0]);
  const std::optional<int64_t> right = fixedValueOf(node[1]);
  if (node.op == Op::And)
    return left == 0 || right == 0 ? std::optional<int64_t>(0) : std::nullopt;
  if (!left || !right || *left < 0 || *right < 0)
    return std::nullopt;
  if (node.op == Op::Divide)
    return *right == 0 ? std::nullopt : std::optional(*left / *right);
  return node.op == Op::Equal  ? *left == *right
         : node.op == Op::Less ? *left < *right
                               : *left > *right;
}

/// What is called in the arms that the function's own constants rule out.
std::vector<const Function *> calleesRuledOut(const Function &function) {
  std::vector<const Function *> callees;
  forEachNode(function.body, [&](const Node &node) {
    if (const std::optional<int64_t> test =
            node.op == Op::If ? fixedValueOf(node[0]) : std::nullopt)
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
