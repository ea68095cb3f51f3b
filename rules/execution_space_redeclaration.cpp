#include "policy/checks.h"
#include "rules/rule.h"

namespace cudalint {
namespace {

void check(Checks &checks) {
  for (const Redeclaration &clash : checks.analysis.module().redeclarations)
    checks
        .discourage(clash.place,
                    text("'{0}' is redeclared as {1}, but was {2}; nvcc merges the two, and "
                         "Clang refuses them",
                         clash.name, clash.spaces, clash.previousSpaces))
        .note(clash.previous, "declared here before")
        .advice("give every declaration the same specifiers");
}

} // namespace

extern const Rule executionSpaceRedeclaration{
    .id = "execution-space-redeclaration",
    .summary = "A function is redeclared with other `__host__` or `__device__` specifiers.",
    .why = R"(
A declaration with no specifier is for the host alone. When a later one names other execution
spaces, nvcc merges them with at most a warning (20040-D for a host function that becomes
`__host__ __device__`). Files that see only the first declaration disagree about where the function
can run, and Clang rejects the code.

It is always a warning.
)",
    .bad = R"(
int clampLevel(int level);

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
Write the same specifiers on every declaration and on the definition. If the first declaration is
not yours to change, give your function another name.
)",
    .quiet = R"(
- The same specifiers in another order.
- `__host__` on one declaration and no specifier on another.
- Overloads, and functions of the same name in another scope.
- The toolkit's own declarations.
)",
    .check = check,
};

} // namespace cudalint
