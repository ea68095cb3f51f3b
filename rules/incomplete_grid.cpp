#include "analysis/terms/rounding.h"
#include "analysis/trace/guards.h"
#include "fixes/fixes.h"
#include "policy/checks.h"
#include "rules/rule.h"

#include <llvm/ADT/Sequence.h>

namespace cudalint {
namespace {

bool lacksGuard(Terms &terms, const Launch &launch) {
  return llvm::any_of(llvm::seq(3U), [&](unsigned axis) {
    const std::optional<Rounding> rounding = roundingOf(terms, launch.grid[axis]);
    return rounding && !rounding->isUp && !firstGuarded(*launch.run, axis);
  });
}

void check(Checks &checks) {
  for (const auto &tail : checks.requireOfEachRun<GridCovers>()) {
    const Int covered = tail.blocks * tail.divisor;
    if (tail.cap == Tail::Cap::OfBlock) {
      tail.report(tail.launch().place,
                  text("the block is capped, but the grid is worked out from its size before "
                       "that:{0} the last elements are never processed",
                       tail.withInputs()))
          .note(tail.launch().gridPlace, "the grid is made here")
          .callers(tail.launch())
          .advice("divide by the size that the block really has");
      continue;
    }
    if (tail.cap == Tail::Cap::OfGrid) {
      tail.report(tail.launch().place,
                  text("the grid is capped, and the kernel does not stride over it{0}: {1} blocks "
                       "of {2} cover {3} of {4}",
                       tail.with(), tail.blocks, tail.divisor, covered, tail.size))
          .callers(tail.launch())
          .advice("loop in steps of the whole grid, or drop the cap");
      continue;
    }
    const Int left = tail.size - covered;
    tail.report(tail.launch().place,
                text("the grid is rounded down{0}: {1} {2} of {3} {4} {5} of {6}, and the last {7} "
                     "never processed",
                     tail.with(), tail.blocks, tail.blocks == 1 ? "block" : "blocks", tail.divisor,
                     tail.blocks == 1 ? "covers" : "cover", covered, tail.size,
                     left == 1 ? "is" : text("{0} are", left)))
        .callers(tail.launch())
        .advice(text(
            "round up, as in '(n + block - 1) / block'{0}; or check that the size is a multiple",
            lacksGuard(checks.terms, tail.launch()) ? ", and guard the kernel" : ""))
        .fix(roundUpFix(checks.terms, tail.launch()));
  }
}

} // namespace

extern const Rule incompleteGrid{
    .id = "incomplete-grid",
    .summary = "The grid is rounded down or capped, so the last elements are never processed.",
    .why = R"(
`n / 256` drops the remainder, and so does `ceil(n / 256)`, because the integer division comes
first. The elements after the last whole block keep their old values. No call fails, and no memory
checker notices. A cap, as in `min(blocks, 4096)`, does the same to a kernel with no grid-stride loop.
So does a cap on the block, if the grid is divided by the block's size before the cap.

It is an error when the constants in the source leave a tail. It is a warning when `n` is an input
that nothing checks, or comes from unknown code and the kernel guards `i < n`, which shows that it
expects a tail.
)",
    .bad = R"(
__global__ void fill(float *out, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i] = 1.0f;
}

void run() {
  const int n = 1000;
  float *out;
  cudaMalloc(&out, n * sizeof(float));
  fill<<<n / 256, 256>>>(out, n);
  cudaFree(out);
}
)",
    .good = R"(
__global__ void fill(float *out, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i] = 1.0f;
}

void run() {
  const int n = 1000;
  float *out;
  cudaMalloc(&out, n * sizeof(float));
  fill<<<(n + 255) / 256, 256>>>(out, n);
  cudaFree(out);
}
)",
    .fix = R"(
Round up with `(n + block - 1) / block` and guard the kernel with `i < n`, or use a grid-stride
loop.
)",
    .quiet = R"(
- Constants that leave no tail.
- A kernel with a grid-stride loop.
- A size that the only program to call the launcher fixes to a multiple.
- A size that is named as a pitch, which its allocator has rounded up.
- A second launch for the tail, or a block that is added afterwards.
- `n / 4` for a kernel that handles four elements a thread.
)",
    .check = check,
};

} // namespace cudalint
