// What becomes of the status that a call returns.
#include "analysis/trace/events.h"
#include "engine/engine.h"
#include "engine/witnesses.h"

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
      // A loop's next iteration is no part of this one's end.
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

/// The runtime keeps a call's failure as its last error, so a look at that before the next launch
/// still finds it in time.
bool isFollowedByCheck(Terms &terms, const Trace &trace, const Status &status) {
  const auto launches = after(trace.launches, status);
  const auto statuses = after(trace.statuses, status);
  const unsigned nextLaunch = launches.empty() ? UINT_MAX : launches.begin()->order;
  const auto unseen =
      llvm::find_if(after(trace.unseenCalls, status), std::mem_fn(&UnseenCall::mayCheck));
  if (unseen != trace.unseenCalls.end() && unseen->isNamedLikeCheck &&
      unseen->order < std::min(nextLaunch, statuses.empty() ? UINT_MAX : statuses.begin()->order))
    return true;
  if (!status.function->name.starts_with("cuda"))
    return false;
  for (const Status &later : statuses) {
    // Code that checks its other calls one by one has forgotten this one.
    if (later.order > nextLaunch || (later.isRead && !later.isLastError()))
      break;
    if (later.isLastError() && (later.isRead || later.clearsLastError()))
      return later.isRead && mayBothHappen(terms, status, later);
  }
  return false;
}

/// The last iteration of a loop may leave a status that the code after it reads.
bool mayBeReadUnseen(Terms &terms, const Trace &trace, const Status &status) {
  return trace.isPartial || (isInLaterIteration(terms, status) &&
                             llvm::any_of(trace.statuses, [&](const Status &other) {
                               return other.isRead && other.isStored && other.place == status.place;
                             }));
}

constexpr std::array stickyErrors{700, 702, 710, 714, 715, 716, 717, 718, 719};

/// Whether the event happens after the wait reports a kernel's fault, and only after a failure.
bool handlesFault(Terms &terms, const Status &wait, const Event &event) {
  const auto outcomeWith = [&](Int error) {
    return substitute(terms, event.when, wait.failure, terms.number(error));
  };
  return mentions(event.when, wait.failure) && outcomeWith(0)->isFalse() &&
         llvm::any_of(stickyErrors, [&](Int error) { return !outcomeWith(error)->isFalse(); });
}

} // namespace

Decision<NoDetail> decide(Engine &engine, const StatusRead &read) {
  Terms &terms = engine.terms;
  const Trace &trace = read.trace;
  const Status &status = read.event;
  if (status.isRead || status.isVoided)
    return {proved};
  const llvm::StringRef name = status.function->name;
  const bool isTearDown =
      isCleanUp(status) && (isInDestructor(status) ||
                            (isInTail(terms, trace, status) && !isAmongCheckedOnes(trace, status)));
  return {practice()
              .under(Circumstance::HarmlessStatus,
                     status.isLastError() || name.contains("GetError") ||
                         name.ends_with("DeviceReset") || name.ends_with("ThreadExit") ||
                         name.contains("Profiler"))
              .under(Circumstance::CheckedLater, isFollowedByCheck(terms, trace, status))
              .under(Circumstance::CleanUp, isTearDown || isOnFailurePath(terms, trace, status))
              .under(Circumstance::UnseenEffect,
                     status.stack->callee->hasErrors ||
                         (status.drop.order == 0 && mayBeReadUnseen(terms, trace, status)))};
}

Decision<Retry> decide(Engine &engine, const EndsOnFault &ends) {
  const Trace &trace = ends.trace;
  const Status &wait = ends.event;
  Decision<Retry> decision{proved};
  const auto consider = [&](const Event &event, bool isLaunch) {
    if (decision.isClearFailure() || !handlesFault(engine.terms, wait, event))
      return;
    // What is called next on that path may throw, or end the program.
    const bool mayStop =
        !isLaunch && llvm::any_of(after(trace.unseenCalls, event),
                                  [&](const UnseenCall &call) { return call.when == event.when; });
    decision = {practice()
                    .under(Circumstance::FailurePath, isOnFailurePath(engine.terms, trace, event))
                    .under(Circumstance::UnseenEffect, mayStop),
                {event.place, isLaunch}};
  };
  for (const Status &status : after(trace.statuses, wait))
    if (status.clearsLastError() && !status.isRead)
      consider(status, /*isLaunch=*/false);
  for (const Launch &launch : after(trace.launches, wait))
    consider(launch, /*isLaunch=*/true);
  return decision;
}

} // namespace cudalint
