#include "analysis/limits.h"
#include "model/walk.h"
#include "policy/checks.h"
#include "rules/rule.h"

namespace cudalint {
namespace {

class Cycles {
public:
  explicit Cycles(Checks &checks) : checks(checks) {}

  void visit(const Function *function) {
    if (!visited.insert(function).second)
      return;
    path.push_back(function);
    for (const Function *callee : checks.analysis.program.referencesOf(function)) {
      if (const auto *start = llvm::find(path, callee); start != path.end())
        forEachNode(function->body, [&](const Node &node) {
          if (node.op == Op::Call && node.function == callee)
            checkCycle(node, {start, path.end()});
        });
      else if (!callee->isKernel)
        visit(callee);
    }
    path.pop_back();
  }

private:
  void checkCycle(const Node &call, llvm::ArrayRef<const Function *> cycle) {
    for (const auto &stack : checks.require(RecursionFits{{call.place}, cycle})) {
      const Int bytes = stack.bytesPerLevel;
      const std::string extent =
          stack.depth ? text("{0} levels of about {1} bytes overflow", *stack.depth, bytes)
                      : text("at about {0} bytes a level, {1} levels overflow", bytes,
                             (defaultStackBytes / bytes) + 1);
      stack
          .report(call.place,
                  text("'{0}' is recursive on the GPU: {1} a thread's stack of {2}",
                       call.function->name, extent, amountOf(defaultStackBytes)),
                  call.function->place)
          .advice("use a loop, or bound the depth and raise 'cudaLimitStackSize'");
    }
  }

  Checks &checks;
  llvm::SmallVector<const Function *> path;
  llvm::DenseSet<const Function *> visited;
};

void check(Checks &checks) {
  Cycles cycles(checks);
  // A header's function that nothing here calls is for the files that do to report.
  for (const Function *function : checks.analysis.program.deviceFunctions())
    if (function->isKernel || function->place.file == &checks.analysis.module().files.front())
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
- A function whose only calls of itself are what it returns. The compiler makes a loop of it.
- A call to another overload of the same name.
- Recursion over template arguments, or at compile time.
- A known depth that fits the stack.
- A program that raises `cudaLimitStackSize`.
)",
    .check = check,
};

} // namespace cudalint
