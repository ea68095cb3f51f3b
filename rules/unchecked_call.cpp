#include "rules/fixes/fixes.h"
#include "rules/support/events.h"
#include "rules/support/findings.h"

#include <set>

namespace cudalint {
namespace {

bool isCleanUp(const Status &status) {
  const llvm::StringRef name = status.function->name;
  return name.contains("Free") || name.contains("Destroy") || name.contains("Unregister") ||
         name.ends_with("Reset") || name.ends_with("Exit") || name.contains("Profiler");
}

bool isWithin(const Event &event, const CallSite *activation) {
  return anyActivation(event, [&](const CallSite &site) { return &site == activation; });
}

/// Whether the function that made the call does nothing more with CUDA than to clean up.
bool isInTail(Terms &terms, const Trace &trace, const Status &status) {
  const auto isMoreWork = [&](const auto &events, const auto &isWork) {
    for (const auto &event : after(events, status)) {
      if (!isWithin(event, status.stack))
        break;
      // A loop's next turn is no part of this turn's end.
      if (isWork(event) && mayBothHappen(terms, status, event))
        return event.stack != status.stack || status.place < event.place;
    }
    return false;
  };
  return !isMoreWork(trace.launches, [](const Launch &) { return true; }) &&
         !isMoreWork(trace.statuses,
                     [](const Status &later) { return !isCleanUp(later) && !later.isLastError(); });
}

/// A function that checks most of its clean-up forgot the rest.
bool isAmongCheckedOnes(const Trace &trace, const Status &status) {
  std::set<Place> checked;
  std::set<Place> dropped;
  for (const Status &other : trace.statuses)
    if (other.stack == status.stack && isCleanUp(other))
      (other.isRead ? checked : dropped).insert(other.place);
  return checked.size() > 3 * dropped.size();
}

/// Whether the next thing that the program does with CUDA is to check the last error.
bool isFollowedByCheck(const Trace &trace, const Status &status) {
  const auto launches = after(trace.launches, status);
  const auto statuses = after(trace.statuses, status);
  const auto unseen = after(trace.unseenCalls, status);
  const unsigned nextLaunch = launches.empty() ? UINT_MAX : launches.begin()->order;
  const unsigned nextCall = statuses.empty() ? UINT_MAX : statuses.begin()->order;
  if (!unseen.empty() && unseen.begin()->isNamedLikeCheck &&
      unseen.begin()->order < std::min(nextLaunch, nextCall))
    return true;
  return nextCall < nextLaunch && statuses.begin()->isLastError() && statuses.begin()->isRead &&
         status.function->name.starts_with("cuda");
}

bool isExcused(Terms &terms, const Trace &trace, const Status &status) {
  const llvm::StringRef name = status.function->name;
  if (status.isLastError() || name.contains("GetError") || name.ends_with("DeviceReset") ||
      name.ends_with("ThreadExit") || name.contains("Profiler") ||
      isFollowedByCheck(trace, status) || isOnFailurePath(terms, trace, status))
    return true;
  return isCleanUp(status) && (isInDestructor(status) || (isInTail(terms, trace, status) &&
                                                          !isAmongCheckedOnes(trace, status)));
}

void checkTrace(Analysis &analysis, const Trace &trace, Findings &findings) {
  Terms &terms = analysis.terms();
  std::set<Place> readSomewhere;
  for (const Status &status : trace.statuses)
    if (status.isRead && status.isStored)
      readSomewhere.insert(status.place);
  // The last turn of a loop may leave a status that the code after it reads.
  const auto mayBeReadUnseen = [&](const Status &status) {
    return trace.isPartial ||
           (readSomewhere.contains(status.place) && isInLaterTurn(terms, status));
  };
  for (const Status &status : trace.statuses) {
    const Function &caller = *status.stack->callee;
    if (status.isRead || status.isVoided || caller.hasErrors ||
        caller.origin != Function::Origin::User)
      continue;
    const bool isDropped = status.drop.order != 0;
    if ((!isDropped && mayBeReadUnseen(status)) ||
        (!analysis.options().strict && isExcused(terms, trace, status)))
      continue;
    const bool isDroppedByCaller = isDropped && status.drop.stack != status.stack;
    findings
        .warn(isDroppedByCaller ? status.drop.place : status.place,
              text("the status of '{0}' is {1}, so a failure goes unnoticed", status.function->name,
                   isDropped ? "dropped" : "never read"))
        .note(isDroppedByCaller ? status.place : Place(), "it comes from this call")
        .fix(checkCallFix(analysis, status));
  }
}

void check(Analysis &analysis, Findings &findings) {
  for (const Trace &trace : analysis.traces())
    checkTrace(analysis, trace, findings);
}

} // namespace

extern const Rule uncheckedCall{
    .id = "unchecked-call",
    .summary = "The status of a CUDA call is dropped, or overwritten before it is read.",
    .why = R"(
CUDA reports failure only through the status. After a failed allocation or copy, the program goes on
with a bad pointer or stale data. A kernel's fault also arrives as the status of a later call. The
rule covers the runtime, the driver API, cuBLAS, cuDNN, cuFFT, cuRAND, cuSPARSE, cuSOLVER and NCCL.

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
- A call that is directly followed by a checked `cudaGetLastError`.
- `cudaDeviceReset` and the profiler's calls.
)",
    .check = check,
};

} // namespace cudalint
