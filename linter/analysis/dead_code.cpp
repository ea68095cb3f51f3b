#include "analysis/dead_code.h"

#include "model/walk.h"

#include <set>

namespace cudalint {
namespace {

/// What is called in the arms that the function's own constants rule out.
std::vector<const Function *> calleesRuledOut(const Function &function) {
  std::vector<const Function *> callees;
  forEachNode(function.body, [&](const Node &node) {
    if (node.op == Op::If && node.integer != 0)
      forEachNode(node[node.integer], [&](const Node &part) {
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
  llvm::DenseSet<const Function *> pointedAt;
  for (const Function *function : reached) {
    places.insert(function->place);
    if (!function->runsOnDevice)
      forEachNode(function->body, [&](const Node &node) {
        if (node.op == Op::FunctionAddress)
          pointedAt.insert(node.function);
      });
  }
  const auto isIdleCopy = [&](const Function *function) {
    return function->place && !reached.contains(function) && places.contains(function->place) &&
           !function->isInstantiatedExplicitly && !pointedAt.contains(function);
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
    else if (!function.runsOnDevice && function.hasBody && program.usesCuda(&function))
      llvm::for_each(calleesRuledOut(function), bury);
  return dead;
}

} // namespace cudalint
