#include "policy/checks.h"
#include "rules/rule.h"

namespace cudalint {
namespace {

void check(Checks &checks) {
  for (const Place place : checks.analysis.module().builtinAttributes)
    checks
        .discourage(place,
                    "'cudart_builtin' is internal to the toolkit, and only hides nvcc's warning "
                    "of a redeclaration")
        .advice("remove it, and give every declaration of the function the same specifiers");
}

} // namespace

extern const Rule cudartBuiltinAttribute{
    .id = "cudart-builtin-attribute",
    .summary = "User code carries the toolkit's internal `cudart_builtin` attribute.",
    .why = R"(
The toolkit uses `cudart_builtin` to redeclare C library functions for the device. In other code it
only hides nvcc's warning 20040-D, that a function is redeclared with other execution spaces. The
declarations still disagree, and Clang still rejects them.

It is always a warning.
)",
    .bad = R"(
int clampLevel(int level);
__host__ __device__ __attribute__((cudart_builtin)) int clampLevel(int level);

__host__ __device__ int clampLevel(int level) {
  return level > 9 ? 9 : level;
}

__global__ void clampAll(int *levels) {
  levels[threadIdx.x] = clampLevel(levels[threadIdx.x]);
}
)",
    .good = R"(
__host__ __device__ int clampLevel(int level);

__host__ __device__ int clampLevel(int level) {
  return level > 9 ? 9 : level;
}

__global__ void clampAll(int *levels) {
  levels[threadIdx.x] = clampLevel(levels[threadIdx.x]);
}
)",
    .fix = R"(
Remove the attribute, or the `__cudart_builtin__` macro, and give every declaration the same
`__host__` and `__device__` specifiers.
)",
    .quiet = R"(
- The toolkit's own uses.
- The word in a comment, a string or a variable's name.
- Code that the preprocessor skips.
)",
    .check = check,
};

} // namespace cudalint
