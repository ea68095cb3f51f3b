#include "engine/code/run_time_indices.h"

#include "engine/solve/fixed_launch.h"
#include "model/walk.h"

#include <llvm/Support/Regex.h>

namespace cudalint {
namespace {

/// By `#pragma unroll` with no count, or by a macro for it.
bool asksForUnrolling(Place loop) {
  static const llvm::Regex pragma(R"(unroll("\))?[ \t]*(//.*)?$)", llvm::Regex::IgnoreCase);
  const llvm::StringRef before =
      loop ? llvm::StringRef(loop.file->text).take_front(loop.begin).rtrim() : "";
  return pragma.match(before.substr(before.rfind('\n') + 1));
}

/// Whether a constant below `most` ends the loop.
bool endsBefore(const Step &loop, Int most) {
  return llvm::any_of(conjuncts(loop.when), [&](Term test) {
    return test->isComparison() && mentions(test, loop.value) &&
           !test->has(OnThread | OnBlock | OnHost | OnData) && magnitude(test->value) < most;
  });
}

/// Whether the compiler replaces the loop by a copy of its body for each iteration.
bool isUnrolled(const Run &run, const Step &loop, bool isAsked) {
  constexpr Int shortLoop = 32;
  constexpr Int shortInNest = 16;
  if (isAsked || asksForUnrolling(loop.place))
    return endsBefore(loop, infinity);
  const auto isLoop = [](const Step &step) { return step.kind == Step::Kind::LoopBegin; };
  const llvm::ArrayRef<Step> body(&loop + 1, run.steps().begin() + loop.loopEnd);
  const Step *inner = llvm::find_if(body, isLoop);
  return inner == body.end() ? endsBefore(loop, shortLoop)
                             : llvm::count_if(body, isLoop) == 1 && endsBefore(loop, shortInNest) &&
                                   endsBefore(*inner, shortInNest);
}

/// A count that a launch passes is a constant to the analysis, but not to the compiler.
bool hasLiteralBound(const Function &function, Int last) {
  return anyNode(function.body, [&](const Node &node) {
    if (node.op != Op::Less && node.op != Op::LessEqual)
      return false;
    const Node &bound = underConversions(node[1]);
    return bound.op == Op::Integer && bound.integer == last + (node.op == Op::Less ? 1 : 0);
  });
}

/// Such code is written so that its loops unroll, since the operands can only be registers.
bool feedsTensorCores(Program &program, const Function &function) {
  return llvm::any_of(program.reachableFrom(&function), [](const Function *reached) {
    return anyNode(reached->body, [](const Node &node) {
      return node.op == Op::Assembly && llvm::StringRef(node.text).contains("mma.");
    });
  });
}

/// Whether each mention of the array picks an element in its first `bytes` by a number.
bool hasOnlyLiteralIndices(Program &program, const Variable &array, Int bytes) {
  int mentions = 0;
  int literal = 0;
  for (const Function *function : program.deviceFunctions())
    if (function->extent.contains(array.place))
      forEachNode(function->body, [&](const Node &node) {
        mentions +=
            node.op == Op::VariableAddress && node.variable == &array && node.place != array.place;
        literal += node.op == Op::Element && underConversions(node[0]).variable == &array &&
                   node[1].op == Op::Integer && node[1].integer * node.integer < bytes;
      });
  return literal > 0 && literal == mentions;
}

} // namespace

bool isUsedOnlyUpTo(const Analysis &analysis, const Variable &array, Int bytes) {
  // An access at a constant index inside the array is no step.
  bool isUsed = hasOnlyLiteralIndices(analysis.program, array, bytes);
  for (const Run &run : analysis.runs())
    for (const Step &step : run.steps())
      if (step.object && step.object->variable == &array) {
        Substitution atEnd(analysis.terms);
        for (const Term test : conjuncts(step.when))
          if (test->kind == Kind::AtMost && (*test)[0]->role == Role::Counter &&
              hasLiteralBound(*step.stack->callee, test->value))
            atEnd.set((*test)[0], analysis.terms.number(test->value));
        if (!step.isAccess() || step.object->isEscaped || run.launch.run->isPartial ||
            !Range{0, bytes - 1}.contains(atEnd(step.offset)->constant().value_or(bytes)) ||
            atOrigin(analysis.terms, step.offset)->constant().value_or(bytes) >= bytes)
          return false;
        isUsed = true;
      }
  return isUsed;
}

llvm::DenseSet<const Variable *> arraysIndexedAtRunTime(const Analysis &analysis,
                                                        const Function &function) {
  const bool areLoopsUnrolled = feedsTensorCores(analysis.program, function);
  llvm::DenseSet<const Variable *> arrays;
  for (const Run &run : analysis.runs()) {
    llvm::SmallPtrSet<Term, 8> rolled;
    for (const Step &step : run.steps()) {
      if (step.kind == Step::Kind::LoopBegin && !isUnrolled(run, step, areLoopsUnrolled))
        rolled.insert(step.value);
      if (step.isAccess() && step.object && step.object->space == Space::Local &&
          (step.offset->has(OnThread | OnBlock | OnHost | OnData) ||
           llvm::any_of(rolled, [&](Term counter) { return mentions(step.offset, counter); })))
        arrays.insert(step.object->variable);
    }
  }
  return arrays;
}

} // namespace cudalint
