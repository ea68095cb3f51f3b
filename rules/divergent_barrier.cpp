#include "policy/checks.h"
#include "rules/rule.h"

namespace cudalint {
namespace {

void check(Checks &checks) {
  for (const auto &fault : checks.requireOfEachRun<BarriersUniform>()) {
    const std::string absent = fault.thread(1);
    Draft draft =
        fault.report(fault.step->place,
                     text("{0} reaches this {4}, but{1} {2} {3} without it", fault.thread(0),
                          fault.with(), absent, fault.goesOn ? "goes on" : "leaves",
                          fault.step->isCollective ? "collective" : "barrier"),
                     fault.kernel().place);
    draft.callers(*fault.step);
    if (fault.goesOn)
      draft.note(fault.goesOn->place, text("{0} gets here meanwhile", absent));
    else if (fault.lastTogether)
      draft.note(fault.lastTogether->place,
                 text("after this barrier {0} leaves the loop, whose counter {1} never advances",
                      absent, fault.thread(0)));
    else if (fault.skippedWrite)
      draft.note(fault.skippedWrite->place, "so it never writes its slot")
          .note(fault.read->place, "which is read here");
    draft.launch(fault.launch(), fault.witness())
        .advice(fault.lastTogether
                    ? "advance the counter in every thread, or keep it in shared memory"
                    : "let every thread of the block reach the barrier, and guard only the work");
  }
}

} // namespace

extern const Rule divergentBarrier{
    .id = "divergent-barrier",
    .summary = "Some threads of a block reach a barrier while others go on without it.",
    .why = R"(
`__syncthreads()` is defined only when the whole block takes the same path to it. In a branch or
loop that depends on the thread, it can pair up with a different barrier. The block then reads data
that is not ready, or hangs.

An early return alone is not reported, because since Volta a barrier ignores threads that have
exited. It is reported when the threads that leave skip shared memory writes that the others need,
such as their entries of a table, or a collective of CUB's, which counts on every thread.

It is an error when it happens with the values in the source, and a warning when it needs an input
or certain data.
)",
    .bad = R"(
__global__ void sum(float *values) {
  __shared__ float tile[128];
  int t = threadIdx.x;
  tile[t] = values[t];
  __syncthreads();
  for (int half = 64; half > 0; half /= 2) {
    if (t < half) {
      tile[t] += tile[t + half];
      __syncthreads();
    }
  }
  values[t] = tile[0];
}

void run(float *values) { sum<<<1, 128>>>(values); }
)",
    .good = R"(
__global__ void sum(float *values) {
  __shared__ float tile[128];
  int t = threadIdx.x;
  tile[t] = values[t];
  __syncthreads();
  for (int half = 64; half > 0; half /= 2) {
    if (t < half) tile[t] += tile[t + half];
    __syncthreads();
  }
  values[t] = tile[0];
}

void run(float *values) { sum<<<1, 128>>>(values); }
)",
    .fix = R"(
Keep the work inside the condition and move the barrier out of it. Give a loop that holds a barrier
the same number of iterations in every thread.
)",
    .quiet = R"(
- A condition on parameters, `blockIdx` or a value that all threads load from one address.
- A condition on a shared flag that is read after a barrier, or on `__syncthreads_or`.
- An expression in which the thread id cancels out.
- An early return by threads that the others do not depend on.
- A check that traps, which ends the whole kernel.
)",
    .check = check,
};

} // namespace cudalint
