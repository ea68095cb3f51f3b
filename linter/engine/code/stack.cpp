// Whether device functions fit in a thread's stack and local memory.
#include "analysis/limits.h"
#include "engine/code/run_time_indices.h"
#include "engine/engine.h"
#include "engine/witnesses.h"
#include "model/variables.h"

namespace cudalint {
namespace {

/// How deep the launches take the cycle. Nothing if any leaves that open.
std::optional<Int> depthOf(const Analysis &analysis, llvm::ArrayRef<const Function *> cycle) {
  unsigned deepest = 0;
  for (const Run &run : analysis.runs())
    for (const Function *function : cycle)
      deepest = std::max(deepest, run.launch.run->recursionDepths.lookup(function));
  return deepest == 0 || deepest == UINT_MAX ? std::nullopt : std::optional<Int>(deepest);
}

/// How deep a function can go that counts its levels in a parameter, and calls itself only while
/// that is below a constant.
std::optional<Int> depthByCounter(const Function &function) {
  const auto isOwnCall = [&](const Node &node) {
    return node.op == Op::Call && node.function == &function;
  };
  std::optional<Int> depth;
  int unbounded = 0;
  forEachNode(function.body, [&](const Node &branch) {
    unbounded += isOwnCall(branch);
    if (branch.op != Op::If || branch[0].op != Op::Less)
      return;
    const auto counter = llvm::find(function.parameters, loadedVariable(branch[0][0]));
    const Variable *named = loadedVariable(branch[0][1]);
    const Node *value = named ? onlyValueOf(function, *named) : nullptr;
    const Node &limit = underConversions(value ? *value : branch[0][1]);
    if (counter == function.parameters.end() || limit.op != Op::Integer ||
        !isNeverReassigned(function, **counter))
      return;
    forEachNode(branch[1], [&](const Node &call) {
      if (!isOwnCall(call))
        return;
      const Node &next = underConversions(call[counter - function.parameters.begin()]);
      if (next.op == Op::Add && loadedVariable(next[0]) == *counter && next[1].op == Op::Integer &&
          next[1].integer > 0) {
        --unbounded;
        depth = std::max(depth.value_or(0), Int{limit.integer} + 1);
      }
    });
  });
  return unbounded == 0 ? depth : std::nullopt;
}

size_t countTailCalls(const Node &value, const Function &function) {
  if (value.op == Op::If)
    return countTailCalls(value[1], function) + countTailCalls(value[2], function);
  if (value.op == Op::Scope || value.op == Op::Sequence)
    return value.operands.size() == 1 ? countTailCalls(value[0], function) : 0;
  return value.op == Op::Call && value.function == &function ? 1 : 0;
}

/// The compiler makes a loop of a function that only returns what its own calls yield.
bool isTailRecursive(const Function &function) {
  size_t calls = 0;
  size_t tailCalls = 0;
  bool needsFrame = false;
  forEachNode(function.body, [&](const Node &node) {
    calls += node.op == Op::Call && node.function == &function ? 1 : 0;
    tailCalls +=
        node.op == Op::Return && !node.operands.empty() ? countTailCalls(node[0], function) : 0;
    needsFrame |=
        node.op == Op::Defer || (node.op == Op::Declare && node.variable->type->isAggregate() &&
                                 !node.variable->isTemporary);
  });
  return calls == tailCalls && !needsFrame;
}

bool isStackRaised(const Analysis &analysis) {
  return llvm::any_of(analysis.traces(), std::mem_fn(&Trace::raisesStackLimit)) ||
         analysis.program.isNamedNearKernels("cudaDeviceSetLimit");
}

/// Whether the arrays that must lie in memory stay below `advised`. A thread has 1 KiB of registers
/// for the others, and the compiler spills only what it must.
bool fitsInRegisters(Engine &engine, const Function &function, Int advised) {
  constexpr Int mostBytes = 4096;
  if (const Variable &largest = *engine.frames.deepestArrays(&function).largest;
      largest.type->size >= mostBytes && !isUsedOnlyUpTo(engine.analysis, largest, advised))
    return false;
  const llvm::DenseSet<const Variable *> indexed =
      arraysIndexedAtRunTime(engine.analysis, function);
  return Frames(engine.analysis.program, &indexed).deepestArrays(&function).bytes < advised;
}

} // namespace

Decision<DeepStack> decide(Engine &engine, const RecursionFits &fits) {
  if (fits.cycle.size() == 1 && isTailRecursive(*fits.cycle[0]))
    return {proved};
  DeepStack stack{0, depthOf(engine.analysis, fits.cycle)};
  for (const Function *function : fits.cycle)
    stack.bytesPerLevel += Frames::estimate(function);
  const auto isShallow = [&](std::optional<Int> depth) {
    return depth && (*depth == 1 || *depth * stack.bytesPerLevel <= defaultStackBytes);
  };
  if (isShallow(stack.depth))
    return {proved};
  // Nothing shows where the counter starts.
  if (!stack.depth && fits.cycle.size() == 1 && isShallow(depthByCounter(*fits.cycle[0])))
    return {tried};
  return {Fails()
              .under(Circumstance::Practice, !stack.depth)
              .under(Circumstance::StackRaised, isStackRaised(engine.analysis)),
          stack};
}

Decision<Frames::Arrays> decide(Engine &engine, const ArraysFit &fit) {
  const Int advised = engine.analysis.options.localArrayBytes;
  const Frames::Arrays arrays = engine.frames.deepestArrays(&fit.function);
  if (!arrays.largest || arrays.bytes < advised)
    return {proved};
  const bool isRefused = arrays.bytes > mostLocalBytesPerThread;
  // Callers add their own arrays, but the cure starts in the callee, which has its own verdict.
  for (const Function *callee : engine.analysis.program.referencesOf(&fit.function))
    if (const Int bytes = callee->isKernel ? 0 : engine.frames.deepestArrays(callee).bytes;
        bytes < arrays.bytes && (isRefused ? bytes > mostLocalBytesPerThread : bytes >= advised) &&
        !fitsInRegisters(engine, *callee, advised))
      return {tried};
  return {Fails()
              .under(Circumstance::Practice, !isRefused)
              .under(Circumstance::InRegisters, fitsInRegisters(engine, fit.function, advised))
              .under(Circumstance::MadeUpArguments, fit.function.hasMadeUpArguments),
          arrays};
}

} // namespace cudalint
