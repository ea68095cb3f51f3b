#include "analysis/trace/events.h"
#include "rules/rule.h"
#include "rules/support/causes.h"
#include "rules/support/overrun_report.h"

namespace cudalint {
namespace {

void checkEnds(Checks &checks) {
  for (const auto &end : checks.requireOfEachRun<GuardExcludesCount>())
    end.report(end.guard,
               text("'{0}' lets one thread too many through: the index counts from 0, and may "
                    "equal the count",
                    end.guard),
               end.kernel().place)
        .note(end.place(), "that thread reads here")
        .advice("compare with '<', or leave on '>='");
  for (const auto &tail : checks.requireOfEachRun<EndGuarded>()) {
    const Step access = outsideAccessors(*tail.step);
    const std::string message =
        tail.reached
            ? text("the guard of '{0}' tests only the first of a thread's elements:{1} the grid is "
                   "made for {2}, and {3} reaches element {4}",
                   access.place, tail.withInputs(), tail.size, tail.thread(), *tail.reached)
            : text("the guard of '{0}' lets one thread too many through:{1} the grid is made for "
                   "{2} elements, and thread {2} uses one more",
                   access.place, tail.withInputs(), tail.size);
    tail.report(access.place, message, tail.kernel().place)
        .anchor(tail.step->place)
        .callers(access)
        .launch(tail.launch(), tail.witness())
        .advice(tail.reached
                    ? "test each element, or check on the host that the size leaves no such rest"
                    : "compare with '<', or make the grid cover that element too");
  }
}

void check(Checks &checks) {
  checkEnds(checks);
  const auto overruns = checks.requireOfEachRun<InBounds>();
  llvm::DenseSet<const Function *> unguardedKernels;
  for (const auto &overrun : overruns)
    if (overrun.isUnbounded)
      unguardedKernels.insert(&overrun.kernel());
  FaultCauses causes;
  for (const auto &overrun : overruns) {
    const Object &object = *overrun.step->object;
    const Launch &launch = overrun.launch();
    const bool isDynamic = &object == launch.run->dynamicShared;
    // A missing guard is unbounded-index's, and missing shared memory invalid-launch-config's.
    if ((object.isGlobalMemory() && overrun.witness().offset >= 0 &&
         unguardedKernels.contains(launch.kernel)) ||
        (isDynamic && launch.sharedBytes->is(0)))
      continue;
    reportOverrun(overrun, causes.of(*launch.kernel, *overrun.step))
        .advice(
            overrun.witness().offset < 0 ? "test that the index is at least 0"
            : isDynamic
                ? "a launch's third argument counts bytes, and must cover all that the kernel uses"
                : "tighten the guard or enlarge the buffer; a small overrun is silent on a GPU");
  }
}

} // namespace

extern const Rule outOfBounds{
    .id = "out-of-bounds",
    .summary = "A thread reads or writes outside an array in spite of the kernel's guards.",
    .why = R"(
The guard is there, but it lets a thread through: `<=` for `<`, a stencil's neighbour, width and
height swapped, or a shared array smaller than the block. A small overrun is silent and touches
other data; a large one fails a later call with error 700. The rule covers global, shared, constant
and local memory, and names a thread that overruns.

It is an error when it happens with the values in the source, and a warning when it needs an input
or certain data. An input that the host holds to a capacity is tried at that capacity.
Where neither the buffer nor the grid is known, `i <= n` is a warning if `i` counts
from 0 and `n` is named like a count. So is a block's index that is held against a count which the
kernel loads for each item of a batch, a guard that tests only the first of a thread's elements, and
an index that is clamped to the size itself.
)",
    .bad = R"(
__global__ void fill(float *out, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i <= n) out[i] = 1.0f;
}

void run() {
  const int n = 1000;
  float *out;
  cudaMalloc(&out, n * sizeof(float));
  fill<<<(n + 255) / 256, 256>>>(out, n);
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
Guard the lowest and the highest index that a thread uses, or make the array large enough. Give the
size of dynamic shared memory in bytes, not in elements.
)",
    .quiet = R"(
- A halo behind a pointer that is offset into a larger buffer.
- Rows that are addressed by their pitch.
- `i <= n` in a kernel that also speaks of `n + 1` or `i == n`, as one over offsets does.
- A guard that lets one vector too many through, where the project's callers choose the count.
- One allocation that is carved into several arrays.
- A branch that is dead in this instantiation of a template.
)",
    .check = check,
};

} // namespace cudalint
