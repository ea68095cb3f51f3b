#include "policy/checks.h"
#include "rules/rule.h"

namespace cudalint {
namespace {

void check(Checks &checks) {
  for (const Trace &trace : checks.analysis.faultTraces())
    for (const Status &wait : trace.statuses)
      if (wait.failure && wait.waits)
        for (const auto &retry : checks.require(EndsOnFault{{trace, wait}}))
          retry
              .report(
                  retry.again,
                  text(
                      "{0} after '{1}' failed, but a kernel's fault (such as error 700) is sticky: "
                      "every later CUDA call fails too",
                      retry.isLaunch ? "a kernel is launched again" : "the error is cleared",
                      wait.function->name),
                  wait.place)
              .note(wait.place, "the fault is reported here")
              .advice("report the error and end the process");
}

} // namespace

extern const Rule stickyErrorRetry{
    .id = "sticky-error-retry",
    .summary = "Code clears an error that killed the context, and carries on.",
    .why = R"(
A fault in a kernel (errors 700, 702, 710 and 714 to 719) is sticky. `cudaGetLastError` clears the
stored status, but the context stays dead and every later call fails. A retry cannot succeed, and
its failures hide the first one.

It is always a warning.
)",
    .bad = R"(
__global__ void fill(float *out, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i] = 1.0f;
}

bool run(float *out, int n) {
  for (int attempt = 0; attempt < 3; ++attempt) {
    fill<<<(n + 255) / 256, 256>>>(out, n);
    if (cudaDeviceSynchronize() == cudaSuccess) return true;
    cudaGetLastError();
  }
  return false;
}
)",
    .good = R"(
__global__ void fill(float *out, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i] = 1.0f;
}

bool run(float *out, int n) {
  fill<<<(n + 255) / 256, 256>>>(out, n);
  if (cudaGetLastError() != cudaSuccess) return false;
  return cudaDeviceSynchronize() == cudaSuccess;
}
)",
    .fix = R"(
Report the first error and end the process. If the work must go on, run it in a worker process that
can be restarted.
)",
    .quiet = R"(
- A fallback after an allocation runs out of memory.
- Polling while a stream or event is not ready.
- A new try with a smaller block after a refused launch.
- Code that fetches the error to print it, and gives up.
)",
    .check = check,
};

} // namespace cudalint
