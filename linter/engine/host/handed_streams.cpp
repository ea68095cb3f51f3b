// Whether a function that works in a stream lets some of its work slip into the default one.
#include "engine/engine.h"
#include "engine/witnesses.h"

namespace cudalint {
namespace {

/// A lambda, such as a dispatch macro makes, works for the function that it is written in.
const CallSite *ownerOf(const Event &event) {
  const CallSite *owner = event.stack;
  for (const CallSite *outer = owner; outer && owner->callee->isLambda; outer = outer->caller)
    if (outer->callee->extent.contains(owner->callee->extent))
      owner = outer;
  return owner;
}

/// The first stream that each call of a function was handed.
using HandedStreams = llvm::DenseMap<const CallSite *, HandedStream>;

HandedStreams handedStreamsOf(const Trace &trace) {
  HandedStreams streams;
  const auto add = [&](const HandedStream &handed) {
    HandedStream &first = streams.try_emplace(ownerOf(handed), handed).first->second;
    if (handed.order < first.order)
      first = handed;
  };
  llvm::for_each(trace.handedStreams, add);
  // A stream inside a parameter or a member shows itself when the function launches in it.
  for (const Launch &launch : trace.launches)
    if (launch.streamPlace && launch.stream->kind == Kind::Address &&
        launch.stream->object->isOutside && !launch.stream->object->isSummary &&
        !trace.entry->isMain())
      add({{launch.order, launch.streamPlace, launch.stack, launch.when},
           launch.streamPlace.spelling()});
  return streams;
}

} // namespace

Decisions<IgnoredStream> decide(Engine &engine, const StreamsPassedOn &passed) {
  HandedStreams streams = handedStreamsOf(passed.trace);
  // A lambda that only code in a missing header calls still belongs to the function around it.
  if (const Function *entry = passed.trace.entry; entry->isLambda)
    for (const Trace &outer : engine.analysis.traces())
      for (const HandedStream &handed : outer.handedStreams)
        if (&outer != &passed.trace && ownerOf(handed) &&
            ownerOf(handed)->callee->extent.contains(entry->extent) && handed.place < entry->extent)
          streams.try_emplace(&passed.trace.callSites.front(), handed).first->second.order = 0;
  Decisions<IgnoredStream> decisions;
  const auto add = [&](const Event &work, Term stream, Place written) {
    const CallSite *owner = ownerOf(work);
    const auto found = streams.find(owner);
    // The stream that a caller handed over may well be the default one.
    const bool isPassedOn =
        written && !llvm::is_contained({"0", "NULL", "nullptr"}, written.text());
    if (isDefaultStream(stream) && !isPassedOn && found != streams.end() &&
        found->second.order < work.order)
      decisions.push_back(
          {practice(), {ownerOf(found->second)->callee, found->second}, work.place});
  };
  for (const Launch &launch : passed.trace.launches)
    add(launch, launch.stream, launch.streamPlace);
  for (const Transfer &transfer : passed.trace.transfers)
    if (transfer.isAsync || transfer.fill)
      add(transfer, transfer.stream, transfer.streamPlace);
  return decisions;
}

} // namespace cudalint
