#include "policy/checks.h"
#include "rules/rule.h"

namespace cudalint {
namespace {

void check(Checks &checks) {
  for (const Trace &trace : checks.analysis.traces())
    for (const auto &pair : checks.require(Ordered{{trace}})) {
      const Use &use = *pair.later;
      if (use.by != Use::By::Host || use.object->space == Space::Device)
        continue;
      pair.report(use.place,
                  text("{0} {1}{2} while the GPU may still be {3} it{4}", describe(use),
                       nameOf(*use.object), pair.with(),
                       pair.earlier->isWrite ? "writing" : "reading",
                       pair.takesPinned ? ", if the caller passes pinned memory" : ""),
                  pair.earlier->place)
          .callers(use)
          .note(pair.earlier->place,
                text("the work is only queued here, in {0}", streamName(pair.earlier->stream)))
          .advice("wait for it first, with 'cudaStreamSynchronize' or 'cudaDeviceSynchronize'");
    }
}

} // namespace

extern const Rule missingSync{
    .id = "missing-sync",
    .summary = "The host uses memory before anything has waited for the GPU to finish with it.",
    .why = R"(
Launches and asynchronous copies return before their work is done. A host read of managed memory, or
of the pinned target of a copy, races with that work. It usually gets the old value, and no call
fails. A host write to memory that the queued work uses is a race too.

It is an error when it happens with the values in the source. It is a warning when it needs an input,
or a pinned buffer from a caller that is not in sight.
)",
    .bad = R"(
__global__ void fill(float *out) { out[threadIdx.x] = 1.0f; }

float run() {
  float *out;
  cudaMallocManaged(&out, 256 * sizeof(float));
  fill<<<1, 256>>>(out);
  float first = out[0];
  cudaFree(out);
  return first;
}
)",
    .good = R"(
__global__ void fill(float *out) { out[threadIdx.x] = 1.0f; }

float run() {
  float *out;
  cudaMallocManaged(&out, 256 * sizeof(float));
  fill<<<1, 256>>>(out);
  cudaDeviceSynchronize();
  float first = out[0];
  cudaFree(out);
  return first;
}
)",
    .fix = R"(
Wait before the read, with `cudaStreamSynchronize`, `cudaEventSynchronize` or
`cudaDeviceSynchronize`.
)",
    .quiet = R"(
- A read after a sync, a polling loop or a blocking copy that waits for the work.
- The pageable target of an asynchronous copy.
- A part of the buffer that the pending work does not write.
- A read after a call to unknown code, which may have waited.
)",
    .check = check,
};

} // namespace cudalint
