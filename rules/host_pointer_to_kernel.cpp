#include "policy/checks.h"
#include "rules/rule.h"

namespace cudalint {
namespace {

void reportHostMemory(const Use &use, const Reportable &failure) {
  const Object &object = *use.object;
  const char *advice =
      object.symbol
          ? "the host's address of a device variable is not the GPU's: get that from "
            "'cudaGetSymbolAddress'"
          : "copy the data to memory from 'cudaMalloc', or allocate it with 'cudaMallocManaged'";
  failure
      .report(use.place, text("{0} {1}, which is in host memory; the kernel fails with error 700",
                              describe(use), nameOf(object)))
      .callers(use)
      .note(use.launch ? use.pointer : Place(), "the kernel uses it here")
      .origin(object)
      .advice(advice);
}

void reportMissingMemory(const Use &use, const Reportable &failure) {
  failure
      .report(use.place,
              text("{0} '{1}' through a pointer that is {2}; the kernel fails with error 700",
                   describe(use), use.pointer,
                   use.object->space == Space::Null ? "still null" : "never set"))
      .callers(use)
      .note(use.pointer, "the kernel uses it here")
      .advice("allocate it first; a function that does so must take the pointer by reference or "
              "return it");
}

void check(Checks &checks) {
  for (const Trace &trace : checks.analysis.traces())
    for (const Use &use : trace.uses) {
      const Object &object = *use.object;
      const bool isPageable = object.space == Space::Host && !use.isRegistered &&
                              (object.symbol || !(checks.analysis.options.pageableAccess ||
                                                  trace.asksForPageableAccess));
      if (use.by == Use::By::Library && use.stream && isPageable)
        for (const auto &failure : checks.require(NeverUsed{{trace, use}}))
          reportHostMemory(use, failure);
      if (use.launch && (isPageable || object.isMissing()))
        for (const auto &failure : checks.require(NeverUsed{{trace, use}}))
          (isPageable ? reportHostMemory : reportMissingMemory)(use, failure);
    }
}

} // namespace

extern const Rule hostPointerToKernel{
    .id = "host-pointer-to-kernel",
    .summary = "A kernel dereferences ordinary host memory.",
    .why = R"(
On most systems the GPU cannot reach memory from `malloc`, `new`, the stack or a `std::vector`. The
launch succeeds, the kernel faults, and a later call returns error 700. The pointer may be hidden in
a copied struct, a table of rows, a reference parameter or `this`. The rule also reports a pointer
that is still null or unset, and the address of a `__device__` variable that was taken on the host.

It is always an error.
)",
    .bad = R"(
#include <cstdlib>

__global__ void fill(float *out) { out[threadIdx.x] = 1.0f; }

void run() {
  float *out = static_cast<float *>(std::malloc(256 * sizeof(float)));
  fill<<<1, 256>>>(out);
  cudaDeviceSynchronize();
  std::free(out);
}
)",
    .good = R"(
__global__ void fill(float *out) { out[threadIdx.x] = 1.0f; }

void run() {
  float *out;
  cudaMallocManaged(&out, 256 * sizeof(float));
  fill<<<1, 256>>>(out);
  cudaDeviceSynchronize();
  cudaFree(out);
}
)",
    .fix = R"(
Allocate with `cudaMalloc` and copy the data, or use `cudaMallocManaged`. Copy what a struct's
pointers point to as well. Get a device variable's address with `cudaGetSymbolAddress`.
)",
    .quiet = R"(
- Managed, pinned, mapped and registered memory.
- A host pointer in a struct, when the kernel never follows it.
- Host memory when `pageable-access` is set, for systems with HMM or ATS.
)",
    .check = check,
};

} // namespace cudalint
