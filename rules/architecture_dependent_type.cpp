#include "policy/checks.h"
#include "rules/rule.h"

namespace cudalint {
namespace {

void check(Checks &checks) {
  for (const ArchitectureClash &clash : checks.analysis.module().architectureClashes)
    checks
        .discourage(clash.place, text("the parameters of '{0}' depend on '__CUDA_ARCH__': {1}",
                                      clash.kernel, clash.difference))
        .note(clash.test, "host code is compiled without that macro")
        .advice("declare it alike for both, and test the macro only inside device functions");
}

} // namespace

extern const Rule architectureDependentType{
    .id = "architecture-dependent-type",
    .summary = "A kernel's parameters are declared differently for the host and the device.",
    .why = R"(
nvcc compiles a file twice, and defines `__CUDA_ARCH__` only for the device. If a kernel's signature
or the layout of a struct in it depends on that, the kernel reads other bytes than the host wrote, and
no call need fail. The Programming Guide forbids such a signature under "Preprocessor Symbols".

It is always a warning.
)",
    .bad = R"(
struct Scaling {
#ifdef __CUDA_ARCH__
  int cacheHint;
#endif
  float factor;
};

__global__ void scale(float *values, Scaling by) { values[threadIdx.x] *= by.factor; }
)",
    .good = R"(
struct Scaling {
  int cacheHint;
  float factor;
};

__global__ void scale(float *values, Scaling by) { values[threadIdx.x] *= by.factor; }
)",
    .fix = R"(
Give both passes the same types and members. To use a type only on newer GPUs, choose it with a macro
of your own that the build sets.
)",
    .quiet = R"(
- A test that comes out the same for the host, such as `!defined(__CUDA_ARCH__) || __CUDA_ARCH__ >= 530`.
- Members at the end of a struct that only one side has.
- Types that no kernel's parameter leads to, and a conditional that also holds a function's body.
)",
    .check = check,
};

} // namespace cudalint
