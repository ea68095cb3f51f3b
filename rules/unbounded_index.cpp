#include "analysis/trace/events.h"
#include "fixes/advice.h"
#include "fixes/fixes.h"
#include "rules/rule.h"
#include "rules/support/overrun_report.h"

namespace cudalint {
namespace {

void checkRoundedGrid(Checks &checks, const Run &run) {
  for (const auto &tail : checks.require(TailGuarded{{run}})) {
    const std::string outcome =
        tail.size % tail.divisor == 0
            ? text(" that is safe only as long as {0} stays a multiple of {1}", tail.size,
                   tail.divisor)
            : text("{0} it covers {1} where there are {2}", tail.with(), tail.blocks * tail.divisor,
                   tail.size);
    const Step access = outsideAccessors(*tail.step);
    tail.report(access.place,
                text("'{0}' has no bound, but the grid is rounded up:{1}", access.place, outcome),
                run.kernel().place)
        .anchor(tail.step->place)
        .callers(access)
        .launch(run.launch, tail.witness())
        .advice(guardAdvice(checks.terms, run.launch, *tail.step))
        .fix(guardFix(checks.terms, run.launch));
  }
}

void checkGuards(Checks &checks, const Run &run) {
  for (const auto &escape : checks.require(GuardsAgree{{run}}))
    escape
        .report(escape.place(),
                text("'{0}' lacks the bound that the same index has elsewhere:{1} {2} reads it "
                     "beyond that",
                     escape.place(), escape.withInputs(), escape.thread()),
                run.kernel().place)
        .callers(*escape.step)
        .note(escape.other->place, "this access keeps that thread out")
        .launch(run.launch, escape.witness())
        .advice("put both accesses under the same test");
}

void checkKernel(Checks &checks, const Run &run) {
  const Function &kernel = run.kernel();
  for (const auto &write : checks.require(WritesGuarded{{run}})) {
    const std::string reason =
        write.unusedSize
            ? text("'{0}' never uses its parameter '{1}'", kernel.name, write.unusedSize->name)
        : write.hasNoLaunch
            ? text("no launch of '{0}' shows that its grid fits the buffer", kernel.name)
            : "the kernel relies on its launch for one";
    write
        .report(write.step->place,
                text("'{0}' is written at a thread's index with no bound, and {1}",
                     write.step->place, reason),
                kernel.place)
        .callers(*write.step)
        .advice(guardAdvice(checks.terms, run.launch, *write.step))
        .fix(guardFix(checks.terms, run.launch));
  }
}

void check(Checks &checks) {
  for (const auto &overrun : checks.requireOfEachRun<InBounds>())
    if (overrun.isUnbounded)
      reportOverrun(overrun, overrun.kernel().place)
          .advice(guardAdvice(checks.terms, overrun.launch(), *overrun.step))
          .fix(guardFix(checks.terms, overrun.launch()));
  for (const Run &run : checks.analysis.runs()) {
    checkRoundedGrid(checks, run);
    checkGuards(checks, run);
    checkKernel(checks, run);
  }
}

} // namespace

extern const Rule unboundedIndex{
    .id = "unbounded-index",
    .summary = "A kernel indexes global memory by thread with no bound, or with the wrong one.",
    .why = R"(
A grid that is rounded up starts more threads than there are elements. Without a guard, the spare
threads read or write past the buffer. A small overrun is silent and can corrupt a neighbouring
buffer; a large one fails a later call with error 700.

It is an error when a thread overruns with the values in the source. It is a warning when that needs
an input, when the grid is rounded up from a size that nothing states to be a multiple of the block,
when the kernel ignores the size that it takes, or when it writes at an unbounded thread id and
nothing in the project launches it. With `--strict`, every such write needs a bound in the kernel.

A flag that decides a buffer's size or the grid is tried both ways, a matrix need not be square, and
a GPU may have 148 multiprocessors.
)",
    .bad = R"(
__global__ void fill(float *out, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  out[i] = 1.0f;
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
Guard the access with `if (i < n)`, or use a grid-stride loop. If the size is always a multiple of
the block, say so with a check on the host before the launch. An `assert` in the kernel is no bound.
)",
    .quiet = R"(
- A grid that is exact or rounded down.
- A rounded-up grid after the host has checked that the size divides.
- A buffer that is padded to `grid * block` elements.
- Grid-stride and block-stride loops, clamps, and guards on a derived value.
- A pointer that is formed before the guard and used after it.
)",
    .check = check,
};

} // namespace cudalint
