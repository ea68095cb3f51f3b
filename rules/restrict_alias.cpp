#include "policy/checks.h"
#include "rules/rule.h"

namespace cudalint {
namespace {

void check(Checks &checks) {
  for (const auto &alias : checks.requireOfEachRun<RestrictKept>())
    alias
        .report(
            alias.launch().place,
            text("{0} is passed as both '{1}' and '{2}', which '__restrict__' promises are apart; "
                 "the kernel may see stale values",
                 nameOf(*alias.write->object), alias.first->name, alias.second->name))
        .callers(alias.launch())
        .note(alias.write->place, "written here")
        .note(alias.observer->place, "and used here")
        .advice("pass two buffers, or remove '__restrict__'");
}

} // namespace

extern const Rule restrictAlias{
    .id = "restrict-alias",
    .summary = "One buffer is passed to two `__restrict__` parameters, and one is written.",
    .why = R"(
`__restrict__` promises that memory written through one pointer is not reached through another. The
compiler then reorders loads, keeps values in registers and uses the read-only cache. When the
buffers overlap, the kernel can compute with stale values, and no call fails.

It is always an error.
)",
    .bad = R"(
__global__ void reverse(float *__restrict__ out, const float *__restrict__ in) {
  out[threadIdx.x] = in[63 - threadIdx.x];
}

void run(const float *host) {
  float *values;
  cudaMalloc(&values, 64 * sizeof(float));
  cudaMemcpy(values, host, 64 * sizeof(float), cudaMemcpyHostToDevice);
  reverse<<<1, 64>>>(values, values);
  cudaFree(values);
}
)",
    .good = R"(
__global__ void reverse(float *__restrict__ out, const float *__restrict__ in) {
  out[threadIdx.x] = in[63 - threadIdx.x];
}

void run(const float *host) {
  float *values, *reversed;
  cudaMalloc(&reversed, 64 * sizeof(float));
  cudaMalloc(&values, 64 * sizeof(float));
  cudaMemcpy(values, host, 64 * sizeof(float), cudaMemcpyHostToDevice);
  reverse<<<1, 64>>>(reversed, values);
  cudaFree(values);
  cudaFree(reversed);
}
)",
    .fix = R"(
Give the output its own buffer. If the kernel is meant to work in place, remove `__restrict__` from
both parameters, and make sure that no thread reads what another writes.
)",
    .quiet = R"(
- Two parameters that are both only read.
- Parts of one buffer that do not overlap.
- A kernel in which each thread reads only the element that it then writes, and never rereads it.
)",
    .check = check,
};

} // namespace cudalint
