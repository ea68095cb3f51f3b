// What becomes of a launch's error, which only the last error and a later wait report.
#include "analysis/trace/events.h"
#include "engine/engine.h"
#include "engine/witnesses.h"

namespace cudalint {
namespace {

struct Fate {
  bool isRead = false;
  bool mayBeReadUnseen = false;
  const Status *resetBy = nullptr; ///< A `cudaGetLastError` that throws it away first.
};

Fate fateOf(Terms &terms, const Trace &trace, const Launch &launch) {
  if (launch.returnsStatus)
    return {.isRead = true};
  const auto follows = [&](const Event &event) { return mayBothHappen(terms, launch, event); };
  const auto unseen = llvm::find_if(after(trace.unseenCalls, launch), [&](const UnseenCall &call) {
    return call.mayCheck && follows(call);
  });
  for (const Status &status : after(trace.statuses, launch)) {
    if (unseen != trace.unseenCalls.end() && unseen->order < status.order)
      break;
    if (!(status.isLastError() || status.function->name == "cudaStreamEndCapture") ||
        !follows(status))
      continue;
    if (status.isRead)
      return {.isRead = true};
    if (status.clearsLastError() && terms.implies(launch.when, status.when))
      return {.resetBy = &status};
  }
  return {.mayBeReadUnseen = unseen != trace.unseenCalls.end()};
}

bool mayBeWaitedFor(const Trace &trace, const Launch &launch) {
  return llvm::any_of(after(trace.statuses, launch),
                      [](const Status &status) { return status.waits; }) ||
         llvm::any_of(after(trace.syncs, launch),
                      [](const Sync &sync) { return sync.kind == Sync::Kind::Unseen; });
}

/// Whether the next two CUDA calls are a checked look at the last error and a checked wait.
bool isCheckedOnTheSpot(const Trace &trace, const Launch &launch) {
  const auto later = after(trace.launches, launch);
  bool looks = false;
  bool waits = false;
  unsigned calls = 0;
  for (const Status &status : after(trace.statuses, launch)) {
    if (calls == 2 || (!later.empty() && status.order > later.begin()->order))
      break;
    if (status.place == launch.place)
      continue;
    ++calls;
    looks |= status.isRead && status.isLastError();
    waits |= status.isRead && status.function->name.ends_with("Synchronize");
  }
  return looks && waits;
}

bool hasMissingCode(const Event &event) {
  return anyActivation(event, [](const CallSite &site) { return site.callee->hasErrors; });
}

} // namespace

Decisions<LostError> decide(Engine &engine, const LaunchChecked &checked) {
  using Loss = LostError::Kind;
  const Trace &trace = checked.trace;
  const Launch &launch = checked.event;
  const Fails fails =
      practice()
          .under(Circumstance::UnseenEffect, trace.isPartial)
          .under(Circumstance::FailurePath, isOnFailurePath(engine.terms, trace, launch));
  const Fate fate = fateOf(engine.terms, trace, launch);
  if (fate.resetBy)
    return {{fails, {Loss::ThrownAway, fate.resetBy->place}}};
  Decisions<LostError> decisions;
  if (!fate.isRead)
    decisions.push_back(
        {Fails(fails).under(Circumstance::UnseenEffect,
                            !fails.isClear() || fate.mayBeReadUnseen || hasMissingCode(launch) ||
                                trace.hasHiddenCallers ||
                                engine.analysis.program.mayCallersCheck(trace.entry)),
         {Loss::NeverRead}});
  if (trace.entry->isMain() && &launch == &trace.launches.back() && !mayBeWaitedFor(trace, launch))
    decisions.push_back({fails, {Loss::NotAwaited}});
  if (!launch.returnsStatus && !isCheckedOnTheSpot(trace, launch) &&
      llvm::none_of(decisions, std::mem_fn(&Decision<LostError>::isClearFailure)))
    decisions.push_back({Fails(fails).under(Circumstance::CheckedLater), {Loss::NotOnTheSpot}});
  return decisions;
}

} // namespace cudalint
