// Whether device functions fit in a thread's stack and local memory.
#include "analysis/limits.h"
#include "engine/code/constant_indices.h"
#include "engine/engine.h"
#include "engine/witnesses.h"
#include "model/walk.h"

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

bool isStackRaised(const Analysis &analysis) {
  return llvm::any_of(analysis.traces(), std::mem_fn(&Trace::raisesStackLimit)) ||
         analysis.program.isNamedNearKernels("cudaDeviceSetLimit");
}

/// Whether the arrays that must lie in memory stay below `advised`, and the others are few enough
/// for registers. A thread has 1 KiB of those, and the compiler spills only what it must.
bool fitsInRegisters(Program &program, const Function &function, Int bytes, Int advised) {
  constexpr Int mostBytes = 4096;
  if (bytes >= mostBytes)
    return false;
  Int inMemory = 0;
  for (const Function *reached : program.reachableFrom(&function))
    forEachNode(reached->body, [&](const Node &node) {
      if (node.op == Op::Declare && Frames::isArray(*node.variable) &&
          !hasOnlyConstantIndices(*reached, *node.variable))
        inMemory += node.variable->type->size;
    });
  return inMemory < advised;
}

} // namespace

Decision<DeepStack> decide(Engine &engine, const RecursionFits &fits) {
  DeepStack stack{0, depthOf(engine.analysis, fits.cycle)};
  for (const Function *function : fits.cycle)
    stack.bytesPerLevel += Frames::estimate(function);
  if (stack.depth && (*stack.depth == 1 || *stack.depth * stack.bytesPerLevel <= defaultStackBytes))
    return {proved};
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
        !fitsInRegisters(engine.analysis.program, *callee, bytes, advised))
      return {tried};
  return {Fails()
              .under(Circumstance::Practice, !isRefused)
              .under(Circumstance::InRegisters,
                     fitsInRegisters(engine.analysis.program, fit.function, arrays.bytes, advised))
              .under(Circumstance::MadeUpArguments, fit.function.hasMadeUpArguments),
          arrays};
}

} // namespace cudalint
