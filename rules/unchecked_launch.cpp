#include "fixes/advice.h"
#include "fixes/fixes.h"
#include "policy/checks.h"
#include "rules/rule.h"

namespace cudalint {
namespace {

Draft report(const Analysis &analysis, const Failure<LostError> &lost) {
  const Launch &launch = lost.launch();
  const std::string kernel = launch.kernel ? "'" + launch.kernel->name + "'" : "the kernel";
  const std::string advice = launchCheckAdvice(analysis, launch) +
                             " after the launch; a checked sync alone returns success";
  switch (lost.kind) {
  case LostError::Kind::ThrownAway:
    return lost
        .report(launch.place,
                text("the error of this launch of {0} is fetched and thrown away", kernel))
        .note(lost.reset, "this resets it unread")
        .advice(advice);
  case LostError::Kind::NeverRead:
    return lost
        .report(launch.place,
                text("nothing checks this launch of {0}: if it is refused, the program "
                     "goes on with no results",
                     kernel))
        .callers(launch)
        .advice(advice);
  case LostError::Kind::NotAwaited:
    return lost
        .report(launch.place,
                text("'main' ends without waiting for {0}, so a fault in it is never seen", kernel))
        .callers(launch)
        .advice(checkAdvice(analysis, launch, "cudaDeviceSynchronize()") +
                " before the program ends");
  case LostError::Kind::NotOnTheSpot:
    break;
  }
  return lost.report(launch.place,
                     text("this launch of {0} is not followed on the spot by a checked "
                          "'cudaGetLastError()' and a checked sync",
                          kernel));
}

void check(Checks &checks) {
  const Analysis &analysis = checks.analysis;
  for (const Trace &trace : analysis.traces())
    for (const Launch &launch : trace.launches)
      if (!launch.isSynthetic)
        for (const auto &lost : checks.require(LaunchChecked{{trace, launch}}))
          report(analysis, lost)
              .fix(checkLaunchFix(analysis, launch,
                                  /*alsoWaits=*/analysis.options.strict ||
                                      lost.kind == LostError::Kind::NotAwaited));
}

} // namespace

extern const Rule uncheckedLaunch{
    .id = "unchecked-launch",
    .summary = "Nothing checks whether a kernel launch was accepted.",
    .why = R"(
A launch returns no status. When it is refused, because of its shape or because the binary has no
code for this GPU, later syncs and copies still succeed and the results are stale. Only
`cudaGetLastError` or `cudaPeekAtLastError` shows it, so a checked sync is not enough.

A function that returns with a launch unchecked leaves the check to its callers, and is reported
when one of them drops it too or there is none. The rule also reports a `main` that ends before any
call has waited for the kernel.

It is always a warning. With `--strict`, each launch needs the check and a checked sync right after
it.
)",
    .bad = R"(
__global__ void fill(float *out, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i] = 1.0f;
}

cudaError_t run(float *out, int n) {
  fill<<<(n + 255) / 256, 256>>>(out, n);
  return cudaDeviceSynchronize();
}
)",
    .good = R"(
__global__ void fill(float *out, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i] = 1.0f;
}

cudaError_t run(float *out, int n) {
  fill<<<(n + 255) / 256, 256>>>(out, n);
  cudaError_t status = cudaGetLastError();
  if (status != cudaSuccess) return status;
  return cudaDeviceSynchronize();
}
)",
    .fix = R"(
Check `cudaGetLastError()` after the launch; it does not wait for the GPU. Faults inside the kernel
arrive later, so also check the next call that waits.
)",
    .quiet = R"(
- One check after several launches, or after a loop of them.
- A launcher whose callers check, even in another file.
- `return cudaGetLastError();`, or a status that is stored and tested later.
- A checked `cudaLaunchKernel` or `cudaStreamEndCapture`.
)",
    .check = check,
};

} // namespace cudalint
