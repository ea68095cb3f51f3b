#include "engine/host/streams.h"

#include "analysis/terms/conditions_seen.h"
#include "analysis/trace/events.h"
#include "engine/witnesses.h"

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
  Timeline(Terms &terms, bool isPerThread)
      : legacy(terms.number(1)), perThread(terms.number(perThreadHandle)),
        implicit(isPerThread ? perThread : legacy) {}

  /// Null for a stream that may be any.
  Term identify(Term stream) const {
    if (isDefaultStream(stream))
      return implicit;
    if (stream->isConstant())
      return stream->is(perThreadHandle) ? perThread : legacy;
    return isHandle(stream) ? stream : nullptr;
  }

  /// What is complete before work that is now put in `stream` begins.
  Clock enqueue(Term stream, unsigned order) {
    Clock before = host;
    for (const auto &[other, clock] : streams)
      if (!stream || !other || other == stream || (stream == legacy && isBlocking(other)) ||
          (other == legacy && isBlocking(stream)))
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
  static bool isBlocking(Term stream) { return !stream->object || !stream->object->isNonBlocking; }

  Clock everything() const {
    Clock all;
    for (const auto &[stream, clock] : streams)
      join(all, clock);
    return all;
  }

  Clock clockOf(Term event) const {
    const bool isSure = isHandle(event) && llvm::all_of(events, [](const auto &entry) {
                          return isHandle(entry.first);
                        });
    return isSure ? events.lookup(event) : everything();
  }

  Term legacy;
  Term perThread;
  Term implicit;
  llvm::MapVector<Term, Clock> streams;
  llvm::MapVector<Term, Clock> events;
};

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

/// The bytes of its object that a use touches, under one scenario.
class Footprint {
public:
  Footprint(Engine &engine, const Use &use, Scenario &scenario)
      : engine(engine), use(use), scenario(scenario) {
    if (use.launch)
      fixed = FixedLaunch::make(engine.terms, *use.launch, scenario);
  }

  static llvm::SmallVector<const Step *, 4> stepsOf(const Use &use) {
    llvm::SmallVector<const Step *, 4> steps;
    for (const Step &step : use.launch->run->steps)
      if (step.isAccess() && step.object == use.object && step.writes() == use.isWrite)
        steps.push_back(&step);
    return steps;
  }

  /// One byte within `range` that it certainly touches.
  std::optional<Int> touches(Range range) {
    Terms &terms = engine.terms;
    if (!use.launch) {
      const std::optional<Int> start = scenario.valueOf(use.offset);
      const Int length = scenario.valueOf(use.length).value_or(1);
      isOpen |= !start;
      const Range common = start ? range.intersect({*start, *start + length - 1}) : Range{1, 0};
      return common.isEmpty() ? std::nullopt : std::optional(common.low);
    }
    isOpen |= !fixed;
    for (const Step *step : fixed ? stepsOf(use) : llvm::SmallVector<const Step *, 4>()) {
      const Term offset = (*fixed)(step->offset);
      const Term goal =
          terms.all({asEvidence(terms, (*fixed)(step->when)),
                     terms.compare(Kind::AtLeast, offset, range.low - step->bytes() + 1),
                     terms.compare(Kind::AtMost, offset, range.high)});
      const Answer answer = engine.solve(*use.launch, goal);
      if (answer)
        return std::max(range.low, answer.valueOf(offset).value_or(0));
      isOpen |= answer.isUnknown() || step->when->has(OnData);
    }
    return std::nullopt;
  }

  bool isOpen = false; ///< It may touch more than `touches` found.

private:
  Engine &engine;
  const Use &use;
  Scenario &scenario;
  std::optional<FixedLaunch> fixed;
};

bool isAtomicOnly(const Use &use) {
  return use.launch && llvm::all_of(Footprint::stepsOf(use), [](const Step *step) {
           return step->kind == Step::Kind::Atomic;
         });
}

Verdict staysApart(Engine &engine, const Trace &trace, const Use &earlier, const Use &later) {
  Terms &terms = engine.terms;
  if (!mayBothHappen(terms, earlier, later) || (isAtomicOnly(earlier) && isAtomicOnly(later)))
    return proved;
  if (terms.given(earlier.when, later.when)->has(OnHavoc))
    return Fails().under(Circumstance::UnknownValue);
  Question question{&trace, later.order, terms.both(earlier.when, later.when)};
  llvm::SmallVector<Term, 4> offsets;
  for (const Use *use : {&earlier, &later}) {
    llvm::append_range(question.subjects, std::array{use->offset, use->length});
    offsets.push_back(use->offset);
    if (!use->launch)
      continue;
    const Question launched = questionFor(terms, trace, *use->launch);
    question.goal = terms.both(question.goal, launched.goal);
    llvm::append_range(question.subjects, launched.subjects);
    for (const auto &preference : launched.preferred)
      question.preferred.insert(preference);
    // Where the first thread starts is what may keep two launches apart.
    Substitution first(terms);
    Variables coordinates;
    for (const Step *step : Footprint::stepsOf(*use))
      collectVariables(step->offset, OnCoordinates, coordinates);
    for (const Term coordinate : coordinates)
      first.set(coordinate, terms.number(0));
    for (const Step *step : Footprint::stepsOf(*use))
      offsets.push_back(first(step->offset));
  }
  std::optional<Scenario> scenario = engine.scenarios.find(question, Sample::Source);
  if (!scenario)
    return engine.scenarios.whyNotFound(trace, later.place);
  Footprint first(engine, earlier, *scenario);
  Footprint second(engine, later, *scenario);
  const auto startsInside = [](Footprint &one, Footprint &other) {
    const std::optional<Int> start = one.touches({0, INT64_MAX});
    return start && other.touches({*start, *start});
  };
  if (!startsInside(first, second) && !startsInside(second, first))
    return first.isOpen || second.isOpen ? Verdict(Unknown{Reason::HardCondition, later.place})
                                         : tried;
  // A kernel that only polls the memory is waiting for this very write.
  const bool isAwaited = later.by == Use::By::Host && earlier.launch && !earlier.isWrite &&
                         llvm::all_of(Footprint::stepsOf(earlier), std::mem_fn(&Step::isPolling));
  // The copy is nearly always done by then.
  return failing(*scenario, scenario->inputsOf({terms.given(earlier.when, later.when)}))
      .under(Circumstance::OwnProtocol, isAwaited)
      .under(Circumstance::Practice, earlier.isStaged)
      .under(Circumstance::UnrelatedInputs,
             !scenario->inputsOf(offsets).empty() && !llvm::all_equal(offsets));
}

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
  Timeline timeline(engine.terms, hasPerThreadStreams(engine.analysis));
  llvm::DenseMap<const Object *, QueuedUses> queued;
  llvm::DenseMap<std::tuple<const Object *, uint32_t, uint32_t, unsigned>, ConditionsSeen> asked;
  auto sync = trace.syncs.begin();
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
      if (!(earlier->isWrite || use.isWrite) || (earlier->isStaged && !isQueued) ||
          !asked[{use.object, earlier->place.begin, use.place.begin, use.isWrite}].add(use.when))
        continue;
      const bool isSpent = ++pairs > mostPairsOfOneUse;
      decisions.push_back({isSpent ? Unknown{Reason::SearchBudget, use.place}
                                   : staysApart(engine, trace, *earlier, use),
                           {earlier, &use},
                           use.place,
                           use.launch});
      if (isSpent || decisions.back().isClearFailure())
        break;
    }
    // A copy from or to pageable memory is done with that memory when the call returns.
    if (isQueued && (use.object->space != Space::Host || use.isRegistered) &&
        use.object->space != Space::Null)
      earlierUses.add(stream, use);
  }
  return decisions;
}

} // namespace cudalint
