// A guard `i <= n` on an index that counts from 0 lets in one thread more than the count.
#include "analysis/trace/guards.h"
#include "engine/engine.h"
#include "engine/witnesses.h"
#include "model/variables.h"
#include "model/words.h"

#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/Support/Regex.h>

namespace cudalint {
namespace {

bool isNamedLikeCount(llvm::StringRef name) {
  static const llvm::Regex count(
      "^(n|n_?(rows|cols)|num.*|(.*_)?(size|count|len|length|rows|cols))$",
      llvm::Regex::IgnoreCase);
  return count.match(name) && !name.contains_insensitive("max");
}

bool names(const Node &operand, llvm::StringRef count) {
  return operand.place && lastNameOf(operand.place.text()) == count;
}

/// Where the kernel says `i <= count` or `i > count`. Empty if it does not.
Place comparisonWith(const Function &kernel, llvm::StringRef count) {
  Place found;
  forEachNode(kernel.body, [&](const Node &node) {
    const bool isOnRight = node.op == Op::LessEqual || node.op == Op::Greater;
    if (!found && (isOnRight || node.op == Op::Less || node.op == Op::GreaterEqual) &&
        names(node[isOnRight ? 1 : 0], count))
      found = node.place;
  });
  return found;
}

/// An array of offsets has one element more than the count, and code that means that shows it.
bool treatsEndApart(const Function &kernel, llvm::StringRef count) {
  const auto isCount = [&](const Node &operand) { return names(operand, count); };
  return anyNode(kernel.body, [&](const Node &node) {
    const auto isOne = [](const Node &operand) {
      return underConversions(operand).op == Op::Integer && underConversions(operand).integer == 1;
    };
    return llvm::any_of(node.operands, isCount) &&
           (node.op == Op::Equal || node.op == Op::NotEqual ||
            (node.op == Op::Add && llvm::any_of(node.operands, isOne)));
  });
}

/// The `n` of the step's only test of its place on the axis, if that is `i <= n`. Otherwise null.
Term inclusiveBoundOf(Terms &terms, const KernelRun &run, const Step &step, unsigned axis) {
  const unsigned place = onThreadAxis(axis) | onBlockAxis(axis);
  const auto tests =
      testsIn(step.when, [&](Term test) { return (test->traits & (OnThread | OnBlock)) == place; });
  if (tests.size() != 1 || !tests[0]->isComparison() || tests[0]->has(OnData | OnCounter))
    return nullptr;
  const Term inFirstBlock = substitute(terms, tests[0], run.blockIdx[axis], terms.number(0));
  for (const Term part : inFirstBlock->isComparison() ? summandsOf(inFirstBlock->operands[0])
                                                      : llvm::ArrayRef<Term>())
    if (unwrapped(part)->isVariable() && part->has(OnHost) &&
        inFirstBlock == terms.atMost(run.threadIdx[axis], part))
      return unwrapped(part);
  return nullptr;
}

/// Whether the step's only test of `index` is that it is at most a value that the kernel loads.
bool isAtMostLoaded(Terms &terms, const Step &step, Term index) {
  const auto tests = llvm::filter_to_vector<2>(conjuncts(step.when),
                                               [&](Term test) { return mentions(test, index); });
  return tests.size() == 1 && tests[0]->isComparison() &&
         llvm::any_of(summandsOf((*tests[0])[0]), [&](Term part) {
           return unwrapped(part)->role == Role::Data && !part->has(OnExchange) &&
                  part->has(OnBlock) && !mentions(part, index) &&
                  tests[0] == terms.atMost(index, part);
         });
}

/// Where the kernel says `blockIdx.x > count` or the like. Empty if it also singles a block out, as
/// for the 0 that an array of offsets starts with.
Place inclusiveGuardOfBlock(const Function &kernel) {
  const auto isIndex = [&](const Node &operand) {
    const Variable *variable = loadedVariable(operand);
    const Node *value = variable ? onlyValueOf(kernel, *variable) : nullptr;
    const Node &index = underConversions(value ? *value : operand);
    return index.op == Op::Coordinate && coordinateOf(index) == Coordinate::BlockIdx;
  };
  Place guard;
  bool singlesOut = false;
  forEachNode(kernel.body, [&](const Node &node) {
    singlesOut |= (node.op == Op::Equal || node.op == Op::NotEqual) && isIndex(node[0]);
    if (guard || (node.op != Op::LessEqual && node.op != Op::Greater) || !node[1].place)
      return;
    const llvm::StringRef count = lastNameOf(node[1].place.text());
    if (isNamedLikeCount(count) && isIndex(node[0]) && !treatsEndApart(kernel, count))
      guard = node.place;
  });
  return singlesOut ? Place() : guard;
}

/// Each item of a batch has a count of its own, which a block's number is held against.
std::optional<InclusiveGuard> againstLoadedCount(Terms &terms, const Run &run) {
  for (const Term index : run.launch.run->blockIdx)
    for (const Step &step : index->isConstant() ? llvm::ArrayRef<Step>() : run.steps()) {
      if (!isGlobalAccess(step) || !step.when->has(OnData) || !isComputedFrom(step.offset, index) ||
          !isAtMostLoaded(terms, step, index))
        continue;
      const Place guard = inclusiveGuardOfBlock(run.kernel());
      return guard ? std::optional(InclusiveGuard{{&step}, guard}) : std::nullopt;
    }
  return std::nullopt;
}

} // namespace

Decisions<InclusiveGuard> decide(Engine &engine, const GuardExcludesCount &run) {
  if (const std::optional<InclusiveGuard> fault = againstLoadedCount(engine.terms, run))
    return {{practice(), *fault, fault->step->place}};
  for (unsigned axis = 0; axis < 3; ++axis) {
    // A grid that is worked out in sight says more.
    const Term blocks = unwrapped(run.launch.grid[axis]);
    for (const Step &step : blocks->isVariable() ? run.steps() : llvm::ArrayRef<Step>()) {
      if (step.kind != Step::Kind::Read || !step.object || step.object->size ||
          !step.object->isGlobalMemory() || !step.offset->has(onThreadAxis(axis)) ||
          step.offset->has(OnData))
        continue;
      const Term count = inclusiveBoundOf(engine.terms, *run.launch.run, step, axis);
      const llvm::StringRef name = count ? lastNameOf(count->name) : "";
      // A shift of the index may make up for the guard.
      if (!isNamedLikeCount(name) || !atOrigin(engine.terms, step.offset)->is(0) ||
          treatsEndApart(run.kernel(), name))
        continue;
      if (const Place guard = comparisonWith(run.kernel(), name))
        return {{practice(), {{&step}, guard}, step.place}};
    }
  }
  return {{tried}};
}

} // namespace cudalint
