#include "policy/checks.h"
#include "rules/rule.h"

namespace cudalint {
namespace {

void check(Checks &checks) {
  for (const auto &access : checks.requireOfEachRun<IndexesTested>())
    access
        .report(access.place(),
                text("the index of '{0}' is loaded from data, and nothing checks its range",
                     access.place()))
        .callers(*access.step)
        .advice("test it against both ends first; one bad value corrupts memory or ends in "
                "error 700");
}

} // namespace

extern const Rule unvalidatedIndex{
    .id = "unvalidated-index",
    .optIn = true,
    .summary = "An index that is loaded from data is used with no range check.",
    .why = R"(
A label, a token id or an edge comes from outside the kernel, so no launch shape keeps it in range.
One bad value touches other data silently, or kills the context with error 700, far from the code
that produced the value.

It is always a warning.
)",
    .bad = R"(
__global__ void gather(float *out, const float *table, int size, const int *ids, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  int id = ids[i];
  out[i] = table[id];
}

void run(float *out, const float *table, int size, const int *ids, int n) {
  gather<<<(n + 255) / 256, 256>>>(out, table, size, ids, n);
}
)",
    .good = R"(
__global__ void gather(float *out, const float *table, int size, const int *ids, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  int id = ids[i];
  out[i] = id >= 0 && id < size ? table[id] : 0.0f;
}

void run(float *out, const float *table, int size, const int *ids, int n) {
  gather<<<(n + 255) / 256, 256>>>(out, table, size, ids, n);
}
)",
    .fix = R"(
Test the index against both ends before its first use. If a bad value must not pass unnoticed, set
an error flag that the host reads.
)",
    .quiet = R"(
- An index that is tested first, in the kernel or in a helper.
- One unsigned comparison that covers both ends.
- An index that is clamped, masked or reduced with `%` to fit.
- A byte that indexes a table of 256 entries.
)",
    .check = check,
};

} // namespace cudalint
