#include "analysis/frames.h"
#include "analysis/limits.h"
#include "model/walk.h"
#include "rules/support/findings.h"

namespace cudalint {
namespace {

class Cycles {
public:
  Cycles(Analysis &analysis, Findings &findings) : analysis(analysis), findings(findings) {}

  void visit(const Function *function) {
    if (!visited.insert(function).second)
      return;
    path.push_back(function);
    forEachNode(function->body, [&](const Node &node) {
      if (node.op != Op::Call)
        return;
      if (const auto *start = llvm::find(path, node.function); start != path.end())
        report(node, {start, path.end()});
      else
        visit(node.function);
    });
    path.pop_back();
  }

private:
  /// How deep the launches take the cycle. Nothing if any leaves that open.
  std::optional<Int> depthOf(llvm::ArrayRef<const Function *> cycle) const {
    unsigned deepest = 0;
    analysis.forEachRun([&](const Trace &, const Launch &launch) {
      for (const Function *function : cycle)
        deepest = std::max(deepest, launch.run->recursionDepths.lookup(function));
    });
    return deepest == 0 || deepest == UINT_MAX ? std::nullopt : std::optional<Int>(deepest);
  }

  void report(const Node &call, llvm::ArrayRef<const Function *> cycle) {
    Int bytes = 0;
    for (const Function *function : cycle)
      bytes += Frames::estimate(function);
    const std::optional<Int> depth = depthOf(cycle);
    if ((depth && (*depth == 1 || *depth * bytes <= defaultStackBytes)) ||
        analysis.program().isNamedNearKernels("cudaDeviceSetLimit"))
      return;
    const std::string extent = depth ? text("{0} levels of about {1} bytes overflow", *depth, bytes)
                                     : text("at about {0} bytes a level, {1} levels overflow",
                                            bytes, (defaultStackBytes / bytes) + 1);
    findings
        .add(depth ? Severity::Error : Severity::Warning, call.place,
             text("'{0}' is recursive on the GPU: {1} a thread's stack of {2}", call.function->name,
                  extent, amountOf(defaultStackBytes)),
             call.function->place)
        .advice("use a loop, or bound the depth and raise 'cudaLimitStackSize'");
  }

  Analysis &analysis;
  Findings &findings;
  llvm::SmallVector<const Function *> path;
  llvm::DenseSet<const Function *> visited;
};

void check(Analysis &analysis, Findings &findings) {
  if (llvm::any_of(analysis.traces(), [](const Trace &trace) { return trace.raisesStackLimit; }))
    return;
  Cycles cycles(analysis, findings);
  // A header's function that nothing here calls is for the files that do to report.
  for (const Function *function : analysis.program().deviceFunctions())
    if (function->isKernel || function->place.file == &analysis.module().files.front())
      cycles.visit(function);
}

} // namespace

extern const Rule deviceRecursion{
    .id = "device-recursion",
    .summary = "Device functions call each other in a cycle, which can overflow the stack.",
    .why = R"(
The compiler cannot size the stack for recursion, and a thread has 1,024 bytes of it by default. A
deep call overflows it. The kernel then fails with error 700, which looks like a bad pointer.

It is an error when the launches fix a depth that does not fit, and a warning when the depth is not
known.
)",
    .bad = R"(
__device__ int depth(const int *parents, int node) {
  if (parents[node] == node) return 0;
  return 1 + depth(parents, parents[node]);
}

__global__ void depths(int *out, const int *parents) {
  out[threadIdx.x] = depth(parents, threadIdx.x);
}

void run(int *out, const int *parents) { depths<<<1, 32>>>(out, parents); }
)",
    .good = R"(
__device__ int depth(const int *parents, int node) {
  int steps = 0;
  for (; parents[node] != node; node = parents[node]) ++steps;
  return steps;
}

__global__ void depths(int *out, const int *parents) {
  out[threadIdx.x] = depth(parents, threadIdx.x);
}

void run(int *out, const int *parents) { depths<<<1, 32>>>(out, parents); }
)",
    .fix = R"(
Turn the recursion into a loop. Or bound its depth, and raise the stack with
`cudaDeviceSetLimit(cudaLimitStackSize, bytes)` before the launch.
)",
    .quiet = R"(
- A call to another overload of the same name.
- Recursion over template arguments, or at compile time.
- A known depth that fits the stack.
- A program that raises `cudaLimitStackSize`.
)",
    .check = check,
};

} // namespace cudalint
