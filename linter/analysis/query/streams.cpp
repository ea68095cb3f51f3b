#include "analysis/query/streams.h"

#include "analysis/analysis.h"
#include "analysis/terms/conditions_seen.h"

namespace cudalint {
namespace {

constexpr Int perThreadHandle = 2; // cudaStreamPerThread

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

class Timeline {
public:
  Timeline(Terms &terms, const Options &options)
      : legacy(terms.number(1)), perThread(terms.number(perThreadHandle)),
        implicit(options.perThreadDefaultStream ? perThread : legacy) {}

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
      join(host, streams[stream]);
      return;
    default:
      join(host, everything());
    }
  }

  Clock host;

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

/// The bytes of its object that a use touches, under one scenario.
class Footprint {
public:
  Footprint(Analysis &analysis, const Use &use, Scenario &scenario)
      : analysis(analysis), use(use), scenario(scenario) {
    if (use.launch)
      fixed = FixedLaunch::make(analysis.terms(), *use.launch, scenario);
  }

  static llvm::SmallVector<const Step *, 4> stepsOf(const Use &use) {
    llvm::SmallVector<const Step *, 4> steps;
    for (const Step &step : use.launch->run->steps)
      if (step.isAccess() && step.object == use.object && step.writes() == use.isWrite &&
          steps.size() < 4)
        steps.push_back(&step);
    return steps;
  }

  /// One byte within `range` that it certainly touches.
  std::optional<Int> touches(Range range) {
    Terms &terms = analysis.terms();
    if (!use.launch) {
      const std::optional<Int> start = scenario.valueOf(use.offset);
      const Int length = scenario.valueOf(use.length).value_or(1);
      const Range common = start ? range.intersect({*start, *start + length - 1}) : Range{1, 0};
      return common.isEmpty() ? std::nullopt : std::optional(common.low);
    }
    for (const Step *step : fixed ? stepsOf(use) : llvm::SmallVector<const Step *, 4>()) {
      const Term offset = (*fixed)(step->offset);
      const Term goal =
          terms.all({asEvidence(terms, (*fixed)(step->when)),
                     terms.compare(Kind::AtLeast, offset, range.low - step->bytes() + 1),
                     terms.compare(Kind::AtMost, offset, range.high)});
      if (const Answer answer = analysis.solver().solve(goal))
        return std::max(range.low, answer.valueOf(offset).value_or(0));
    }
    return std::nullopt;
  }

private:
  Analysis &analysis;
  const Use &use;
  Scenario &scenario;
  std::optional<FixedLaunch> fixed;
};

bool isAtomicOnly(const Use &use) {
  return use.launch && llvm::all_of(Footprint::stepsOf(use), [](const Step *step) {
           return step->kind == Step::Kind::Atomic;
         });
}

std::optional<Unordered> confirmOverlap(Analysis &analysis, const Trace &trace, const Use &earlier,
                                        const Use &later) {
  Terms &terms = analysis.terms();
  if (terms.given(earlier.when, later.when)->has(OnGuess) ||
      (isAtomicOnly(earlier) && isAtomicOnly(later)))
    return std::nullopt;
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
  std::optional<Scenario> scenario = findScenario(terms, question, Trial::Source);
  if (!scenario || (!scenario->inputsOf(offsets).empty() && !llvm::all_equal(offsets)))
    return std::nullopt;
  Footprint first(analysis, earlier, *scenario);
  Footprint second(analysis, later, *scenario);
  const auto startsInside = [](Footprint &one, Footprint &other) {
    const std::optional<Int> start = one.touches({0, INT64_MAX});
    return start && other.touches({*start, *start});
  };
  if (!startsInside(first, second) && !startsInside(second, first))
    return std::nullopt;
  Variables inputs = scenario->inputsOf({terms.given(earlier.when, later.when)});
  return Unordered{&earlier, &later, std::move(*scenario), std::move(inputs)};
}

} // namespace

bool isDefaultStream(Term stream) {
  return stream->is(0) || (stream->kind == Kind::Address && stream->object->space == Space::Null);
}

std::string streamName(Term stream) {
  if (stream->is(perThreadHandle))
    return "the per-thread stream";
  return stream->kind == Kind::Address && !isDefaultStream(stream)
             ? "stream '" + stream->object->name + "'"
             : "the default stream";
}

std::vector<Unordered> findUnordered(Analysis &analysis, const Trace &trace) {
  constexpr size_t mostEarlierUses = 16;
  std::vector<Unordered> found;
  Timeline timeline(analysis.terms(), analysis.options());
  llvm::DenseMap<const Object *, std::vector<const Use *>> queued;
  llvm::DenseMap<std::tuple<const Object *, uint32_t, uint32_t, unsigned>, ConditionsSeen> asked;
  auto sync = trace.syncs.begin();
  for (const Use &use : trace.uses) {
    for (; sync != trace.syncs.end() && sync->order < use.order; ++sync)
      timeline.apply(*sync);
    const bool isQueued = use.stream != nullptr;
    const Term stream = isQueued ? timeline.identify(use.stream) : nullptr;
    const Clock complete = isQueued ? timeline.enqueue(stream, use.order) : timeline.host;
    if (!isQueued && use.by != Use::By::Host)
      continue;
    std::vector<const Use *> &earlierUses = queued[use.object];
    const size_t foundBefore = found.size();
    for (const Use *earlier :
         llvm::reverse(llvm::ArrayRef(earlierUses).take_back(mostEarlierUses))) {
      const bool isOrdered = complete.lookup(timeline.identify(earlier->stream)) >= earlier->order;
      if (isOrdered || found.size() > foundBefore || !(earlier->isWrite || use.isWrite) ||
          !asked[{use.object, earlier->place.begin, use.place.begin, use.isWrite}].add(use.when))
        continue;
      if (std::optional<Unordered> pair = confirmOverlap(analysis, trace, *earlier, use))
        found.push_back(std::move(*pair));
    }
    // A copy from or to pageable memory is done with that memory when the call returns.
    if (isQueued && (use.object->space != Space::Host || use.object->isRegistered) &&
        use.object->space != Space::Null)
      earlierUses.push_back(&use);
  }
  return found;
}

} // namespace cudalint
