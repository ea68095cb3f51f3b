// Whether a function that works in a stream lets some of its work slip into the default one.
#include "analysis/trace/events.h"
#include "engine/engine.h"
#include "engine/witnesses.h"

namespace cudalint {
namespace {

/// The first stream that each call of a function was handed.
using HandedStreams = llvm::DenseMap<const CallSite *, HandedStream>;

/// Where unseen code may have changed a member on some paths, its value is a choice.
bool isFromOutside(Term stream) {
  if (stream && stream->kind == Kind::Choice)
    return stream->depth < 32 && llvm::all_of(stream->operands.drop_front(), isFromOutside);
  const Object *handle = pointee(stream);
  return handle && handle->isOutside && !handle->isSummary;
}

HandedStreams handedStreamsOf(const Trace &trace) {
  HandedStreams streams;
  const auto add = [&](const HandedStream &handed) {
    HandedStream &first = streams.try_emplace(ownerOf(handed), handed).first->second;
    if (handed.order < first.order)
      first = handed;
  };
  llvm::for_each(trace.handedStreams, add);
  // A stream inside a parameter or a member shows itself when the function works in it. Code
  // that has a whole array of them sees to their order itself.
  const auto addUsed = [&](const auto &work) {
    if (work.streamPlace && isFromOutside(work.stream) && !trace.entry->isMain() &&
        !work.streamPlace.text().contains('['))
      add({{work.order, work.streamPlace, work.stack, work.when}, work.streamPlace.spelling()});
  };
  llvm::for_each(trace.launches, addUsed);
  llvm::for_each(trace.transfers, addUsed);
  return streams;
}

/// A lambda that only code in a missing header calls still belongs to the function around it.
void addStreamsAround(const Analysis &analysis, const Trace &trace, HandedStreams &streams) {
  for (const Trace &outer : analysis.traces())
    for (const HandedStream &handed : outer.entry->isLambda ? llvm::ArrayRef<HandedStream>()
                                                            : llvm::ArrayRef(outer.handedStreams))
      for (const Launch &launch : trace.launches)
        if (outer.entry->extent.contains(launch.place) &&
            outer.entry->extent.contains(handed.place) && handed.place < launch.place)
          streams.try_emplace(ownerOf(launch), handed).first->second.order = 0;
}

/// Whether the callers pass only the legacy stream, or `cudaStreamPerThread`, which is ordered with
/// that.
bool isAlwaysDefault(Program &program, const Trace &trace, const HandedStream &handed) {
  const auto parameter = llvm::find_if(
      trace.entry->parameters, [&](const Variable *each) { return each->place == handed.place; });
  return handed.isDefault ||
         (parameter != trace.entry->parameters.end() &&
          program.mostPassedTo(trace.entry, parameter - trace.entry->parameters.begin())
                  .value_or(INT64_MAX) <= perThreadHandle);
}

/// The call in the entry point that leads to a helper's work, if nothing waits for that work.
/// Empty if the work is the entry point's own.
Place callOfHelper(const Trace &trace, const Event &work) {
  const CallSite *helper = nullptr;
  for (const CallSite *site = ownerOf(work); site->caller; site = ownerOf({.stack = site->caller}))
    helper = site;
  const auto isAwaited = [&](const Sync &sync) {
    return sync.kind == Sync::Kind::Device || sync.kind == Sync::Kind::StreamWait ||
           (sync.stream && isDefaultStream(sync.stream)) ||
           anyActivation(sync, [&](const CallSite &site) { return &site == helper; });
  };
  // A lambda may run in a stream of its own, and a test of unknown state may be of a first call.
  return !helper || helper->callee->isLambda || isInDestructor(work) || work.when->has(OnHavoc) ||
                 llvm::any_of(after(trace.syncs, work), isAwaited)
             ? Place()
             : helper->place;
}

} // namespace

Decisions<IgnoredStream> decide(Engine &engine, const StreamsPassedOn &passed) {
  HandedStreams streams = handedStreamsOf(passed.trace);
  if (passed.trace.entry->isLambda)
    addStreamsAround(engine.analysis, passed.trace, streams);
  Decisions<IgnoredStream> decisions;
  const auto add = [&](const Function *owner, const HandedStream &handed, Place place) {
    decisions.push_back(
        {practice().under(Circumstance::CallersChoose,
                          isAlwaysDefault(engine.analysis.program, passed.trace, handed)),
         {owner, handed},
         place});
  };
  const auto addIfIgnored = [&](const Event &work, Term stream, Place written, bool isAsync) {
    const auto found = streams.find(ownerOf(work));
    // The stream that a caller handed over may well be the default one.
    const bool isIgnored =
        isDefaultStream(stream) && isWrittenAsDefault(written) && found != streams.end() &&
        (found->second.order < work.order || (isAsync && !written)) &&
        (found->second.order == 0 || mayBothHappen(engine.terms, found->second, work));
    if (isIgnored)
      add(ownerOf(found->second)->callee, found->second, work.place);
    return isIgnored;
  };
  const auto ofEntry = passed.trace.callSites.empty() || passed.trace.hasHiddenCallers
                           ? streams.end()
                           : streams.find(&passed.trace.callSites.front());
  for (const Launch &launch : passed.trace.launches) {
    // The entry point's own stream is not known to be the default one, so this is not that.
    const bool isLeftOutOfConfig = launch.returnsStatus && !ownerOf(launch)->caller;
    if (addIfIgnored(launch, launch.stream, isLeftOutOfConfig ? Place() : launch.streamPlace,
                     /*isAsync=*/false))
      continue;
    // An operator's launches have a verdict of their own.
    if (ofEntry != streams.end() && !ofEntry->second.isCurrent && isDefaultStream(launch.stream) &&
        ofEntry->second.order < launch.order)
      if (const Place call = callOfHelper(passed.trace, launch))
        add(passed.trace.entry, ofEntry->second, call);
  }
  for (const Transfer &transfer : passed.trace.transfers)
    if (transfer.isAsync || transfer.fill)
      addIfIgnored(transfer, transfer.stream, transfer.streamPlace, transfer.isAsync);
  return decisions;
}

} // namespace cudalint
