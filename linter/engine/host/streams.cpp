#include "engine/host/streams.h"

#include "analysis/terms/conditions_seen.h"
#include "analysis/trace/events.h"
#include "engine/host/footprints.h"

#include <llvm/Support/Regex.h>

namespace cudalint {
namespace {

/// For each stream, the order of the last of its events that is known to be complete.
using Clock = llvm::SmallDenseMap<Term, unsigned, 4>;

void join(Clock &clock, const Clock &other) {
  for (const auto &[stream, order] : other)
    clock[stream] = std::max(clock.lookup(stream), order);
}

bool isHandle(Term term) {
  return term->kind == Kind::Address && term->object->space == Space::Handle &&
         !term->object->isSummary;
}

/// A parameter or a member. An element that is picked at run time may be any of the others.
bool isGiven(Term handle) {
  const Object *object = pointee(handle);
  return object && object->isCallers() && !llvm::StringRef(object->name).contains("[...]");
}

/// nvcc includes the runtime before a file's first line, so there the macro counts only as the
/// fallback for a flag, under `#ifndef`.
bool asksForPerThreadStreams(const Module &module) {
  static const llvm::Regex definition(
      "(# *ifndef +CUDA_API_PER_THREAD_DEFAULT_STREAM[[:space:]]+|\n|^)# *define +"
      "CUDA_API_PER_THREAD_DEFAULT_STREAM");
  if (module.files.empty())
    return false;
  const SourceFile &file = module.files.front();
  llvm::SmallVector<llvm::StringRef> parts;
  return llvm::StringRef(file.text).contains("CUDA_API_PER_THREAD") &&
         definition.match(file.text, &parts) &&
         (parts[1].size() > 1 || !file.path.ends_with(".cu"));
}

class Timeline {
public:
  Timeline(Terms &terms, const Trace &trace, bool isPerThread)
      : legacy(terms.number(legacyHandle)), perThread(terms.number(perThreadHandle)),
        implicit(isPerThread ? perThread : legacy), arguments(trace.sources.arguments) {
    llvm::SmallDenseMap<Term, Term> recordedIn;
    for (const Sync &sync : trace.syncs)
      if (sync.kind == Sync::Kind::Record)
        recordedIn[sync.event] = isGiven(sync.stream) ? sync.stream : nullptr;
      else if (const Term other = recordedIn.lookup(sync.event);
               sync.kind == Sync::Kind::StreamWait && other && other != sync.stream &&
               isGiven(sync.stream))
        heldApart.insert_range(
            std::array{std::pair(other, sync.stream), std::pair(sync.stream, other)});
  }

  /// Whether it is one that the entry point is given, and that can be told from some other.
  bool isCallers(Term stream) const {
    return llvm::is_contained(arguments, stream) ||
           llvm::is_contained(llvm::make_first_range(heldApart), stream);
  }

  /// Null for a stream that may be any.
  Term identify(Term stream) const {
    if (isDefaultStream(stream))
      return stream->is(legacyHandle) ? legacy : implicit;
    if (stream->isConstant())
      return stream->is(perThreadHandle) ? perThread : legacy;
    return isHandle(stream) || (pointee(stream) && isCallers(stream)) ? stream : nullptr;
  }

  /// What is complete before work that is now put in `stream` begins.
  Clock enqueue(Term stream, unsigned order) {
    Clock before = host;
    for (const auto &[other, clock] : streams)
      if (!stream || !other || other == stream || mayFollow(stream, other) ||
          mayFollow(other, stream))
        join(before, clock);
    streams[stream] = before;
    streams[stream][stream] = order;
    return before;
  }

  void apply(const Sync &sync) {
    const Term stream = sync.stream ? identify(sync.stream) : nullptr;
    switch (sync.kind) {
    case Sync::Kind::Record:
      enqueue(stream, sync.order);
      events[sync.event] = streams[stream];
      return;
    case Sync::Kind::StreamWait:
      enqueue(stream, sync.order);
      join(streams[stream], clockOf(sync.event));
      return;
    case Sync::Kind::ForEvent:
      join(host, clockOf(sync.event));
      return;
    case Sync::Kind::Stream:
      enqueue(stream, sync.order);
      // From here on the host's own clock says all that the stream's did.
      join(host, streams[stream]);
      streams.erase(stream);
      return;
    default:
      if (sync.kind == Sync::Kind::BeginCapture || sync.kind == Sync::Kind::EndCapture)
        isCapturing = sync.kind == Sync::Kind::BeginCapture;
      join(host, everything());
    }
  }

  Clock host;
  bool isCapturing = false;

private:
  /// A caller may pass the legacy stream, which waits for every blocking one. A member may be any.
  bool mayFollow(Term stream, Term other) const {
    if (!isCallers(stream))
      return stream == legacy && isBlocking(other);
    return !heldApart.contains({stream, other}) &&
           (isBlocking(other) || !llvm::is_contained(arguments, stream));
  }
  static bool isBlocking(Term stream) { return !stream->object || !stream->object->isNonBlocking; }

  Clock everything() const {
    Clock all;
    for (const auto &[stream, clock] : streams)
      join(all, clock);
    return all;
  }

  Clock clockOf(Term event) const {
    const auto isItself = [](Term each) { return isHandle(each) || isGiven(each); };
    const bool isSure = (isHandle(event) || events.contains(event)) &&
                        llvm::all_of(llvm::make_first_range(events), isItself);
    return isSure ? events.lookup(event) : everything();
  }

  Term legacy;
  Term perThread;
  Term implicit;
  llvm::ArrayRef<Term> arguments;
  /// Code that makes one stream wait for another takes them to be two.
  llvm::SmallDenseSet<std::pair<Term, Term>> heldApart;
  llvm::MapVector<Term, Clock> streams;
  llvm::MapVector<Term, Clock> events;
};

/// Whether the constants alone show it.
bool endsBefore(const Use &one, const Use &other) {
  return one.length && one.length->isConstant() && one.offset->isConstant() &&
         other.offset->isConstant() && one.offset->value + one.length->value <= other.offset->value;
}

/// The uses of one object that have been put in streams.
class QueuedUses {
public:
  void add(Term stream, const Use &use) { byStream[stream].push_back(&use); }

  /// Those that may still be running at `clock`, the latest first.
  std::vector<const Use *> runningAt(const Clock &clock) const {
    std::vector<const Use *> running;
    for (const auto &[stream, uses] : byStream)
      running.insert(running.end(),
                     std::ranges::upper_bound(uses, clock.lookup(stream), {}, &Use::order),
                     uses.end());
    std::ranges::sort(running, std::greater());
    return running;
  }

private:
  llvm::MapVector<Term, std::vector<const Use *>> byStream;
};

} // namespace

Decisions<Unordered> decide(Engine &engine, const Ordered &ordered) {
  return engine.order(ordered.trace);
}

bool hasPerThreadStreams(const Analysis &analysis) {
  return analysis.options.perThreadDefaultStream || asksForPerThreadStreams(analysis.module());
}

Decisions<Unordered> checkOrder(Engine &engine, const Trace &trace) {
  // The pairs grow as the square of the work that is in flight at once.
  constexpr unsigned mostPairsOfOneUse = 16;
  Decisions<Unordered> decisions;
  Timeline timeline(engine.terms, trace, hasPerThreadStreams(engine.analysis));
  llvm::DenseMap<const Object *, QueuedUses> queued;
  llvm::DenseMap<std::tuple<const Object *, uint32_t, uint32_t, unsigned>, ConditionsSeen> asked;
  auto sync = trace.syncs.begin();
  // What the copies to the caller would have waited for, were that memory pageable.
  Clock doneIfPageable;
  for (const Use &use : trace.uses) {
    for (; sync != trace.syncs.end() && sync->order < use.order; ++sync)
      timeline.apply(*sync);
    const bool isQueued = use.stream != nullptr;
    // Captured work does not run until its graph is launched.
    if (timeline.isCapturing && !isQueued)
      continue;
    const Term stream = isQueued ? timeline.identify(use.stream) : nullptr;
    const Clock complete = isQueued ? timeline.enqueue(stream, use.order) : timeline.host;
    if (!isQueued && use.by != Use::By::Host)
      continue;
    QueuedUses &earlierUses = queued[use.object];
    unsigned pairs = 0;
    for (const Use *earlier : earlierUses.runningAt(complete)) {
      // In two loops over chunks, most pairs lie apart and say nothing of those that do not.
      const unsigned sort = (use.isWrite ? 1 : 0) + (earlier->offset == use.offset ? 2 : 0);
      if (!(earlier->isWrite || use.isWrite || earlier->by == Use::By::QueuedAllocation) ||
          (earlier->isStaged && !isQueued) || endsBefore(*earlier, use) ||
          endsBefore(use, *earlier) ||
          !asked[{use.object, earlier->place.begin, use.place.begin, sort}].add(use.when))
        continue;
      const bool isSpent = ++pairs > mostPairsOfOneUse;
      const bool takesPinned =
          earlier->order <= doneIfPageable.lookup(timeline.identify(earlier->stream)) ||
          use.object->mayBePinned;
      Verdict verdict = isSpent ? Unknown{Reason::SearchBudget, use.place}
                                : staysApart(engine, trace, *earlier, use);
      if (Fails *fails = std::get_if<Fails>(&verdict))
        fails
            ->under(Circumstance::Practice,
                    takesPinned || (isQueued && (timeline.isCallers(stream) ||
                                                 timeline.isCallers(earlier->stream))))
            .under(Circumstance::CallersChoose,
                   takesPinned && engine.analysis.program.isUsedElsewhere(trace.entry));
      decisions.push_back({verdict, {earlier, &use, takesPinned}, use.place, use.launch});
      if (isSpent || decisions.back().isClearFailure())
        break;
    }
    // A copy from or to pageable memory is done with that memory when the call returns.
    if (isQueued && (use.object->space != Space::Host || use.isRegistered) &&
        use.object->space != Space::Null)
      earlierUses.add(stream, use);
    if (use.by == Use::By::Transfer && use.isWrite && use.object->mayBePinned) {
      join(doneIfPageable, complete);
      doneIfPageable[stream] = use.order;
    }
  }
  return decisions;
}

} // namespace cudalint
