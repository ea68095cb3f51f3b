#include "rules/support/events.h"
#include "rules/support/findings.h"

namespace cudalint {
namespace {

constexpr std::array stickyErrors{700, 702, 710, 714, 715, 716, 717, 718, 719};

/// Whether the event happens after the wait reports a kernel's fault, and only after a failure.
bool handlesFault(Terms &terms, const Status &wait, const Event &event) {
  const auto outcomeWith = [&](Int error) {
    return substitute(terms, event.when, wait.failure, terms.number(error));
  };
  return mentions(event.when, wait.failure) && outcomeWith(0)->isFalse() &&
         llvm::any_of(stickyErrors, [&](Int error) { return !outcomeWith(error)->isFalse(); });
}

void checkWait(Analysis &analysis, const Trace &trace, const Status &wait, Findings &findings) {
  Terms &terms = analysis.terms();
  const auto goesOn = [&](const Event &event) {
    return handlesFault(terms, wait, event) && !isOnFailurePath(terms, trace, event);
  };
  const auto report = [&](const Event &event, llvm::StringRef what) {
    findings
        .warn(event.place,
              text("{0} after '{1}' failed, but a kernel's fault (such as error 700) is sticky: "
                   "every later CUDA call fails too",
                   what, wait.function->name),
              wait.place)
        .note(wait.place, "the fault is reported here")
        .advice("report the error and end the process");
  };
  for (const Status &status : after(trace.statuses, wait))
    if (status.function->name == "cudaGetLastError" && !status.isRead && goesOn(status))
      return report(status, "the error is cleared");
  for (const Launch &launch : after(trace.launches, wait))
    if (goesOn(launch))
      return report(launch, "a kernel is launched again");
}

void check(Analysis &analysis, Findings &findings) {
  for (const Trace &trace : analysis.faultTraces())
    for (const Status &status : trace.statuses)
      if (status.failure && status.waits)
        checkWait(analysis, trace, status, findings);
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
