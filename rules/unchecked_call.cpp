#include "fixes/advice.h"
#include "fixes/fixes.h"
#include "policy/checks.h"
#include "rules/rule.h"

namespace cudalint {
namespace {

/// Its check is usually there, behind an `#if`. One cure serves all its calls.
void reportWrapper(const Reportable &failure, const Status &status, llvm::StringRef call) {
  const Function &wrapper = *status.ignoredIn;
  failure
      .report(wrapper.place, text("{0} does not read the status that it is handed, so the "
                                  "failure of each call that it wraps goes unnoticed",
                                  wrapper.isLambda ? "this lambda" : "'" + wrapper.name + "'"))
      .formerAnchor(status.place)
      .occurrence(status.place)
      .note(status.place, text("it wraps this call of '{0}'", call))
      .advice(wrapper.extent.text().contains("#if")
                  ? "keep its check in every build, or define the macro that turns it on"
                  : "test the status there");
}

void checkStatus(Checks &checks, const Trace &trace, const Status &status) {
  const bool isDropped = status.drop.order != 0;
  const bool isDroppedByCaller = isDropped && status.drop.stack != status.stack;
  const Event &site = isDroppedByCaller ? status.drop : status;
  // The libraries' headers add this suffix by a macro.
  llvm::StringRef name = status.function->name;
  name.consume_back("_v2");
  for (const auto &failure : checks.require(StatusRead{{trace, status}})) {
    if (status.ignoredIn) {
      reportWrapper(failure, status, name);
      continue;
    }
    Draft draft =
        failure.report(site.place, text("the status of '{0}' is {1}, so a failure goes unnoticed",
                                        name, isDropped ? "dropped" : "never read"));
    draft.note(isDroppedByCaller ? status.place : Place(), "it comes from this call")
        .fix(checkCallFix(checks.analysis, status));
    if (std::string advice = statusAdvice(checks.analysis, site, status); !advice.empty())
      draft.advice(std::move(advice));
  }
}

void check(Checks &checks) {
  for (const Trace &trace : checks.analysis.traces())
    for (const Status &status : trace.statuses)
      if (status.stack->callee->origin == Function::Origin::User)
        checkStatus(checks, trace, status);
}

} // namespace

extern const Rule uncheckedCall{
    .id = "unchecked-call",
    .summary = "The status of a CUDA call is dropped, or overwritten before it is read.",
    .why = R"(
CUDA reports failure only through the status. After a failed allocation or copy, the program goes on
with a bad pointer or stale data. A kernel's fault also arrives as the status of a later call. The
rule covers the runtime, the driver API, cuBLAS, cuDNN, cuFFT, cuRAND, cuSPARSE, cuSOLVER and NCCL.

A wrapper that ignores the status, as when an `#if` hides its check, is one finding for all its calls.

It is always a warning. With `--strict`, only a cast to `void` excuses a dropped status.
)",
    .bad = R"(
float *upload(const float *host, int n) {
  float *values;
  if (cudaMalloc(&values, n * sizeof(float)) != cudaSuccess) return nullptr;
  cudaMemcpy(values, host, n * sizeof(float), cudaMemcpyHostToDevice);
  return values;
}

float *uploadOne(float value) { return upload(&value, 1); }
)",
    .good = R"(
float *upload(const float *host, int n) {
  float *values;
  if (cudaMalloc(&values, n * sizeof(float)) != cudaSuccess) return nullptr;
  if (cudaMemcpy(values, host, n * sizeof(float), cudaMemcpyHostToDevice) != cudaSuccess) {
    (void)cudaFree(values);
    return nullptr;
  }
  return values;
}

float *uploadOne(float value) { return upload(&value, 1); }
)",
    .fix = R"(
Test the status, return it, or pass it to your project's check macro. Cast the call to `void` where
you mean to ignore it.
)",
    .quiet = R"(
- A call that is cast to `void`.
- Frees and destroys in destructors, and on paths that end in a failure.
- Frees and destroys that end a function, unless nearly all of those beside them are checked.
- `cudaGetLastError();` that clears a failure which was handled.
- A run of unchecked calls that a checked `cudaGetLastError` follows before any launch.
- `cudaDeviceReset` and the profiler's calls.
)",
    .check = check,
};

} // namespace cudalint
