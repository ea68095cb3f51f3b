#include "policy/checks.h"
#include "rules/rule.h"
#include "rules/support/causes.h"

namespace cudalint {
namespace {

void check(Checks &checks) {
  FaultCauses causes;
  for (const auto &fault : checks.requireOfEachRun<SharedWritten>()) {
    const Step &read = *fault.step;
    fault
        .report(
            read.place,
            text("{0} {1} {2} of {3}{4}, which no thread has written; shared memory starts with "
                 "leftovers",
                 fault.thread(), verbOf(read),
                 positionIn(*read.object, fault.witness().offset.value_or(0)), nameOf(*read.object),
                 fault.with()),
            causes.of(fault.kernel(), read))
        .callers(read)
        .note(fault.skippedWrite ? fault.skippedWrite->place : Place(),
              "the thread that would write it skips this")
        .launch(fault.launch(), fault.witness())
        .advice("write every slot first, with a neutral value where there is no data");
  }
}

} // namespace

extern const Rule uninitializedShared{
    .id = "uninitialized-shared",
    .summary = "A thread reads shared memory that no thread has written.",
    .why = R"(
Shared memory starts with whatever an earlier block left there. That may be zeros in a small test
and garbage under load. The usual causes are a counter that is never cleared, a halo that is not
loaded, a last block that fills only part of its tile, and a table with more entries than the block
has threads to fill.

It is an error when it happens with the values in the source, and a warning when it needs an input.
)",
    .bad = R"(
__global__ void fold(float *out, const float *in, int n) {
  __shared__ float tile[128];
  int t = threadIdx.x;
  if (t < n) tile[t] = in[t];
  __syncthreads();
  if (t < 64) out[t] = tile[t] + tile[t + 64];
}

void run(float *out, const float *in) { fold<<<1, 128>>>(out, in, 100); }
)",
    .good = R"(
__global__ void fold(float *out, const float *in, int n) {
  __shared__ float tile[128];
  int t = threadIdx.x;
  tile[t] = t < n ? in[t] : 0.0f;
  __syncthreads();
  if (t < 64) out[t] = tile[t] + tile[t + 64];
}

void run(float *out, const float *in) { fold<<<1, 128>>>(out, in, 100); }
)",
    .fix = R"(
Write every slot that will be read, with a neutral value where there is no data, and put a barrier
before the reads.
)",
    .quiet = R"(
- A partly filled array that is read under a matching guard, or whose value is used only under one.
- An array that a block-stride loop clears first.
- A value that one thread sets before a barrier.
)",
    .check = check,
};

} // namespace cudalint
