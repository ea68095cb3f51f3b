#include "policy/checks.h"
#include "rules/rule.h"

namespace cudalint {
namespace {

void check(Checks &checks) {
  for (const auto &failure : checks.requireOfEachRun<AssertsHold>())
    failure
        .report(failure.step->place,
                text("this assert fails{0} in {1}, which kills the context with error 710",
                     failure.with(), failure.thread()))
        .callers(*failure.step)
        .launch(failure.launch(), failure.witness())
        .advice("branch on the condition instead; with -DNDEBUG the assert is gone and the "
                "thread goes on");
  for (const Function *function : checks.analysis.program.deviceFunctions())
    for (const Node *node : checks.analysis.program.assertsIn(function))
      for (const auto &failure : checks.require(NoAssert{{node->place}, *function, (*node)[0]}))
        failure
            .report(node->place,
                    "an assert in device code kills the context (error 710) if it fails, "
                    "and -DNDEBUG deletes it")
            .advice("branch on the condition, and set an error flag that the host reads");
}

} // namespace

extern const Rule deviceAssert{
    .id = "device-assert",
    .summary = "Device code relies on a run-time `assert`.",
    .why = R"(
A failed `assert` in a kernel kills the context: the next sync returns error 710, and so does every
call after it. With `-DNDEBUG` the check is deleted, and the access that it guarded goes ahead. The
rule sees the `assert` with or without that flag.

It is an error when a launch in the source makes the `assert` fail. It is a warning when an input
can, when a kernel validates its arguments or its data with it, or when it is the bound of a later
access. With `--strict`, every `assert` in device code is reported.
)",
    .bad = R"(
#include <cassert>

__global__ void store(int *table, int size, const int *slot) {
  assert(*slot >= 0 && *slot < size);
  table[*slot] = 1;
}

void run(int *table, int size, const int *slot) {
  store<<<1, 1>>>(table, size, slot);
}
)",
    .good = R"(
__global__ void store(int *table, int size, const int *slot, int *failed) {
  if (*slot < 0 || *slot >= size) {
    *failed = 1;
    return;
  }
  table[*slot] = 1;
}

void run(int *table, int size, const int *slot, int *failed) {
  store<<<1, 1>>>(table, size, slot, failed);
}
)",
    .fix = R"(
Branch on the condition, skip the work, and set an error flag that the host reads. Check sizes and
other arguments on the host, before the launch.
)",
    .quiet = R"(
- `assert` in host code.
- `static_assert`.
- A debug check of what the code computes, a helper's precondition, and `assert(false)`.
- The bounds check in a container's subscript operator.
- One that repeats a test which the host or the thread has made, or stands under `#ifndef NDEBUG`.
- A condition on the launch shape alone, such as `blockDim.x == 32`, that every launch meets.
)",
    .check = check,
};

} // namespace cudalint
