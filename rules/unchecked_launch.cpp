#include "rules/fixes/fixes.h"
#include "rules/support/events.h"
#include "rules/support/findings.h"

namespace cudalint {
namespace {

/// What becomes of a launch's error in the rest of the trace.
struct Fate {
  bool mayBeRead = false;
  const Status *resetBy = nullptr; ///< A `cudaGetLastError` that throws it away first.
};

Fate fateOf(Terms &terms, const Trace &trace, const Launch &launch) {
  if (launch.returnsStatus)
    return {.mayBeRead = true};
  const auto follows = [&](const Event &event) { return mayBothHappen(terms, launch, event); };
  const auto unseen = llvm::find_if(after(trace.unseenCalls, launch), follows);
  for (const Status &status : after(trace.statuses, launch)) {
    if (unseen != trace.unseenCalls.end() && unseen->order < status.order)
      break;
    if (!(status.isLastError() || status.function->name == "cudaStreamEndCapture") ||
        !follows(status))
      continue;
    if (status.isRead)
      return {.mayBeRead = true};
    if (status.function->name == "cudaGetLastError" && terms.implies(launch.when, status.when))
      return {.resetBy = &status};
  }
  return {.mayBeRead = unseen != trace.unseenCalls.end()};
}

bool isWaitedFor(const Trace &trace, const Launch &launch) {
  return !after(trace.unseenCalls, launch).empty() ||
         llvm::any_of(after(trace.statuses, launch),
                      [](const Status &status) { return status.waits; }) ||
         llvm::any_of(after(trace.syncs, launch),
                      [](const Sync &sync) { return sync.kind == Sync::Kind::Unseen; });
}

/// Whether the next two CUDA calls are a checked look at the last error and a checked wait.
bool isCheckedOnTheSpot(const Trace &trace, const Launch &launch) {
  const auto later = after(trace.launches, launch);
  auto next = llvm::make_filter_range(after(trace.statuses, launch), [&](const Status &status) {
    return (later.empty() || status.order < later.begin()->order) && status.place != launch.place;
  });
  const llvm::SmallVector<Status, 2> statuses(next.begin(), next.end());
  const auto firstTwo = llvm::ArrayRef(statuses).take_front(2);
  return llvm::any_of(firstTwo,
                      [](const Status &status) { return status.isRead && status.isLastError(); }) &&
         llvm::any_of(firstTwo, [](const Status &status) {
           return status.isRead && status.function->name.ends_with("Synchronize");
         });
}

bool hasMissingCode(const Event &event) {
  return anyActivation(event, [](const CallSite &site) { return site.callee->hasErrors; });
}

void checkLaunch(Analysis &analysis, const Trace &trace, const Launch &launch, Findings &findings) {
  const std::string kernel = launch.kernel ? "'" + launch.kernel->name + "'" : "the kernel";
  const Fate fate = fateOf(analysis.terms(), trace, launch);
  constexpr const char *advice =
      "check 'cudaGetLastError()' after the launch; a checked sync alone returns success";
  if (fate.resetBy)
    findings
        .warn(launch.place,
              text("the error of this launch of {0} is fetched and thrown away", kernel))
        .note(fate.resetBy->place, "this resets it unread")
        .advice(advice)
        .fix(checkLaunchFix(analysis, launch, /*alsoWaits=*/analysis.options().strict));
  else if (!fate.mayBeRead && !hasMissingCode(launch) && !trace.hasHiddenCallers &&
           !analysis.program().mayCallersCheck(trace.entry))
    findings
        .warn(launch.place, text("nothing checks this launch of {0}: if it is refused, the program "
                                 "goes on with no results",
                                 kernel))
        .callers(launch)
        .advice(advice)
        .fix(checkLaunchFix(analysis, launch, /*alsoWaits=*/analysis.options().strict));
  else if (trace.entry->isMain() && &launch == &trace.launches.back() &&
           !isWaitedFor(trace, launch))
    findings
        .warn(launch.place,
              text("'main' ends without waiting for {0}, so a fault in it is never seen", kernel))
        .callers(launch)
        .advice("check 'cudaDeviceSynchronize()' before the program ends")
        .fix(checkLaunchFix(analysis, launch, /*alsoWaits=*/true));
  else if (analysis.options().strict && !launch.returnsStatus && !isCheckedOnTheSpot(trace, launch))
    findings
        .warn(launch.place, text("this launch of {0} is not followed on the spot by a checked "
                                 "'cudaGetLastError()' and a checked sync",
                                 kernel))
        .fix(checkLaunchFix(analysis, launch, /*alsoWaits=*/true));
}

void check(Analysis &analysis, Findings &findings) {
  for (const Trace &trace : analysis.traces())
    for (const Launch &launch : trace.launches)
      if (!launch.isImagined && !trace.isPartial &&
          !isOnFailurePath(analysis.terms(), trace, launch))
        checkLaunch(analysis, trace, launch, findings);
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
