#include "fixes/bounds.h"

#include "analysis/terms/rounding.h"
#include "analysis/trace/guards.h"
#include "fixes/source_text.h"
#include "fixes/statements.h"
#include "model/variables.h"
#include "model/walk.h"

namespace cudalint {
namespace {

/// Whether it is `blockIdx * blockDim + threadIdx`, in any order.
bool isThreadIndex(const Node &expression, const Launch &launch, unsigned axis) {
  const auto is = [&](const Node &part, Coordinate coordinate) {
    const Node &node = underConversions(part);
    return (node.op == Op::Coordinate && coordinateOf(node) == coordinate &&
            axisOf(node) == axis) ||
           (coordinate == Coordinate::BlockDim && node.op == Op::Integer &&
            launch.block[axis]->is(node.integer));
  };
  const auto isFirstOfBlock = [&](const Node &part) {
    const Node &node = underConversions(part);
    return node.op == Op::Multiply &&
           ((is(node[0], Coordinate::BlockIdx) && is(node[1], Coordinate::BlockDim)) ||
            (is(node[1], Coordinate::BlockIdx) && is(node[0], Coordinate::BlockDim)));
  };
  const Node &sum = underConversions(expression);
  return sum.op == Op::Add && ((isFirstOfBlock(sum[0]) && is(sum[1], Coordinate::ThreadIdx)) ||
                               (isFirstOfBlock(sum[1]) && is(sum[0], Coordinate::ThreadIdx)));
}

/// The variable that holds that index, if it is declared directly in the kernel's body.
const Variable *indexOn(const Launch &launch, unsigned axis) {
  const Function &kernel = *launch.kernel;
  const Statements statements(kernel);
  const Variable *found = nullptr;
  forEachNode(kernel.body, [&](const Node &node) {
    const Variable *variable = found ? nullptr : initializedVariable(node);
    if (variable && isThreadIndex(node[1], launch, axis) && isNeverReassigned(kernel, *variable) &&
        statements.around(variable->place).size() == 2)
      found = variable;
  });
  return found;
}

/// The one parameter that the grid was made from, or that counts a buffer, or else is unused.
const Variable *sizeOn(Terms &terms, const Launch &launch, unsigned axis) {
  const std::optional<Rounding> rounding = roundingOf(terms, launch.grid[axis]);
  const auto madeGrid = [&](Term argument) {
    return rounding && isSameValue(rounding->divisor, launch.block[axis]) &&
           isSameValue(rounding->size, argument);
  };
  const auto countsBuffer = [&](Term argument) {
    return llvm::any_of(launch.run->steps, [&](const Step &step) {
      return needsGuard(step, axis) && step.object->size &&
             coefficientOf(step.offset, launch.run->threadIdx[axis]) == step.bytes() &&
             isSameValue(step.object->size, terms.scale(argument, step.bytes()));
    });
  };
  std::vector<std::pair<const Variable *, Term>> sizes;
  std::vector<const Variable *> unused;
  for (const auto [parameter, argument] : llvm::zip(launch.kernel->parameters, launch.arguments)) {
    if (!mayBeSize(*parameter))
      continue;
    if (madeGrid(argument) || (!rounding && countsBuffer(argument)))
      sizes.emplace_back(parameter, argument);
    if (!parameter->isUsed)
      unused.push_back(parameter);
  }
  // A width and a height may be equal, but only one of them is the very term that made the grid.
  if (sizes.size() > 1 && rounding)
    std::erase_if(sizes, [&](const auto &size) { return size.second != rounding->size; });
  if (sizes.size() == 1)
    return sizes[0].first;
  return !rounding && axis == 0 && unused.size() == 1 ? unused[0] : nullptr;
}

} // namespace

bool needsGuard(const Step &step, unsigned axis) {
  return isUnguarded(step, axis) && step.offset->has(onThreadAxis(axis));
}

std::vector<const Node *> guardsAround(const Step &step) {
  const auto isInStep = [&](const Node &part) {
    return part.variable && hasWord(step.place, part.variable->name);
  };
  const auto holdsStep = [&](const Node &part) { return part.place == step.place; };
  const auto leaves = [](const Node &part) { return part.op == Op::Return || part.op == Op::Jump; };
  std::vector<const Node *> guards;
  forEachNode(step.stack->callee->body, [&](const Node &branch) {
    if (branch.op != Op::If && branch.op != Op::Loop)
      return;
    const bool leavesEarlier =
        branch.op == Op::If && branch[0].place < step.place && anyNode(branch[1], leaves);
    if (!leavesEarlier && !anyNode(branch[1], holdsStep))
      return;
    forEachNode(branch[0], [&](const Node &test) {
      if (isOrdering(test) && test[0].type->isInteger() && test.place && anyNode(test, isInStep))
        guards.push_back(&test);
    });
  });
  return guards;
}

bool isTestedAt(const Step &step, const Bound &bound) {
  return llvm::any_of(guardsAround(step), [&](const Node *test) {
    return std::ranges::is_permutation(
        std::array{loadedVariable((*test)[0]), loadedVariable((*test)[1])},
        std::array{bound.index, bound.size});
  });
}

Bounds findBounds(Terms &terms, const Launch &launch) {
  Bounds bounds;
  for (unsigned axis = 0; axis < 3; ++axis) {
    if (llvm::none_of(launch.run->steps, [&](const Step &step) { return needsGuard(step, axis); }))
      continue;
    const Bound bound{indexOn(launch, axis), sizeOn(terms, launch, axis)};
    if (bound.index && bound.size && isNeverReassigned(*launch.kernel, *bound.size))
      bounds[axis] = bound;
    else if (const std::optional<Rounding> rounding = roundingOf(terms, launch.grid[axis]);
             rounding && rounding->isUp)
      return {};
  }
  return bounds;
}

} // namespace cudalint
