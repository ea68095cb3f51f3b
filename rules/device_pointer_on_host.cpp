#include "policy/checks.h"
#include "rules/rule.h"
#include "rules/support/causes.h"

namespace cudalint {
namespace {

void check(Checks &checks) {
  FaultCauses causes;
  for (const Trace &trace : checks.analysis.traces())
    for (const Use &use : trace.uses)
      if (use.by == Use::By::Host && use.object->space == Space::Device)
        for (const auto &failure : checks.require(NeverUsed{{trace, use}}))
          failure
              .report(use.place,
                      text("{0} {1}, which is in device memory; the process crashes", describe(use),
                           nameOf(*use.object)),
                      causes.of(*use.object, use.place))
              .callers(use)
              .origin(*use.object)
              .advice("copy it with 'cudaMemcpy', or allocate it with 'cudaMallocManaged'");
}

} // namespace

extern const Rule devicePointerOnHost{
    .id = "device-pointer-on-host",
    .summary = "Host code reads or writes device memory directly.",
    .why = R"(
A pointer from `cudaMalloc` looks like any other, but the CPU cannot reach the memory behind it. A
load, a store or a `memcpy` through it kills the process with a segmentation fault.

It is always an error.
)",
    .bad = R"(
__global__ void fill(float *out) { out[threadIdx.x] = 1.0f; }

float run() {
  float *out;
  cudaMalloc(&out, 256 * sizeof(float));
  fill<<<1, 256>>>(out);
  cudaDeviceSynchronize();
  float first = out[0];
  cudaFree(out);
  return first;
}
)",
    .good = R"(
__global__ void fill(float *out) { out[threadIdx.x] = 1.0f; }

float run() {
  float *out;
  cudaMalloc(&out, 256 * sizeof(float));
  fill<<<1, 256>>>(out);
  float first;
  cudaMemcpy(&first, out, sizeof first, cudaMemcpyDeviceToHost);
  cudaFree(out);
  return first;
}
)",
    .fix = R"(
Move the data with `cudaMemcpy`, or allocate it with `cudaMallocManaged` and wait for the GPU before
the host touches it.
)",
    .quiet = R"(
- Address arithmetic, such as `d + i` and `&d->field`.
- Managed and pinned memory.
- Thrust's device references, which copy the value.
)",
    .check = check,
};

} // namespace cudalint
