// What may happen while a stream is captured, by "Creating a Graph Using Stream Capture" in the
// programming guide.
#include "analysis/trace/events.h"
#include "analysis/trace/pointers.h"
#include "engine/engine.h"
#include "engine/host/reach.h"
#include "engine/host/streams.h"

namespace cudalint {
namespace {

using Fault = CaptureFault::Kind;

constexpr Int relaxedMode = 2; // cudaStreamCaptureModeRelaxed

class Capture {
public:
  Capture(Engine &engine, const Trace &trace, const Sync &begin, const Sync &end,
          Decisions<CaptureFault> &decisions)
      : engine(engine), trace(trace), begin(begin), end(end), decisions(decisions) {}

  void check() {
    checkCalls();
    checkStreams();
    checkForks();
    checkMemory();
  }

private:
  bool isDuring(const Event &event) const {
    return begin.order < event.order && event.order < end.order && event.place != begin.place &&
           engine.terms.implies(event.when, begin.when);
  }

  void add(const Event &event, Fault kind, llvm::StringRef subject,
           bool mayBeMendedUnseen = false) {
    decisions.push_back({under(neverWhile(engine, trace, event, event.when),
                               Circumstance::UnseenEffect, mayBeMendedUnseen),
                         {kind, &begin, &end, subject.str()},
                         event.place});
  }

  void checkCalls() {
    const bool forbidsAllocation = begin.event->isConstant() && !begin.event->is(relaxedMode);
    for (const Status &status : after(trace.statuses, begin)) {
      const llvm::StringRef name = status.function->name;
      const auto waitsForCapture = [&](const Sync &sync) {
        return sync.kind == Sync::Kind::Stream && sync.stream == begin.stream &&
               sync.place == status.place && isDuring(sync);
      };
      const bool allocates =
          llvm::is_contained({"cudaMalloc", "cudaMallocHost", "cudaMallocManaged", "cudaHostAlloc",
                              "cudaFree", "cudaFreeHost"},
                             name);
      if (isDuring(status) &&
          (name == "cudaDeviceSynchronize" || (allocates && forbidsAllocation) ||
           (name.starts_with("cudaStream") && llvm::any_of(trace.syncs, waitsForCapture))))
        add(status, Fault::Forbidden, name);
    }
  }

  void checkStreams() {
    // With per-thread default streams, that may be the one that is captured.
    const Object *stream = pointee(begin.stream);
    const bool isOwn = stream && stream->space == Space::Handle;
    if (!isOwn && (!stream || !stream->isOutside || hasPerThreadStreams(engine.analysis)))
      return decisions.push_back({Unknown{Reason::UnknownValue, begin.place}});
    for (const Launch &launch : after(trace.launches, begin))
      if (isDuring(launch) && isDefaultStream(launch.stream))
        add(launch, Fault::DefaultStream, "");
    for (const Transfer &transfer : after(trace.transfers, begin))
      if (isDuring(transfer) && transfer.stream && isDefaultStream(transfer.stream) &&
          (transfer.isAsync || (isOwn && !stream->isNonBlocking)))
        add(transfer, Fault::DefaultStream, "");
  }

  /// A stream that waits for an event of the capture is captured too, and must be waited for.
  void checkForks() {
    llvm::SmallPtrSet<Term, 4> events;
    for (const Sync &sync : after(trace.syncs, begin)) {
      if (!isDuring(sync))
        continue;
      if (sync.kind == Sync::Kind::Record && sync.stream == begin.stream)
        events.insert(sync.event);
      // The captured stream is a choice where a table of streams may not have been filled.
      if (sync.kind != Sync::Kind::StreamWait || !events.contains(sync.event) ||
          sync.stream->kind != Kind::Address || mentions(begin.stream, sync.stream) ||
          sync.stream->object->isSummary)
        continue;
      const auto isAwaited = [&](const Sync &record) {
        return llvm::any_of(after(trace.syncs, record), [&](const Sync &wait) {
          return wait.order < end.order && wait.kind == Sync::Kind::StreamWait &&
                 (wait.event == record.event || wait.event->kind != Kind::Address ||
                  wait.event->object->isOutside || wait.event->object->isSummary);
        });
      };
      const auto mayRejoin = [&](const Sync &later) {
        return later.order < end.order && later.kind == Sync::Kind::Record && isAwaited(later) &&
               (later.stream == sync.stream || later.stream->kind != Kind::Address ||
                later.stream->object->isOutside);
      };
      const auto unseen = after(trace.unseenCalls, sync);
      if (llvm::none_of(after(trace.syncs, sync), mayRejoin))
        add(sync, Fault::NeverJoined, sync.stream->object->name,
            !unseen.empty() && unseen.begin()->order < end.order);
    }
  }

  /// With another graph in sight, a launch may be that one's.
  void checkMemory() {
    const auto isAnotherGraph = [&](const Status &status) {
      const llvm::StringRef name = status.function->name;
      return name == "cudaGraphCreate" || name.contains("SetParams") ||
             name == "cudaGraphExecUpdate" ||
             (name == "cudaStreamBeginCapture" &&
              (status.order > end.order || status.place != begin.place));
    };
    if (llvm::any_of(trace.statuses, isAnotherGraph))
      return decisions.push_back({Unknown{Reason::UnseenEffect, begin.place}});
    for (const Release &release : after(trace.releases, end)) {
      const auto isCaptured = [&](const Use &use) {
        return use.object == release.object && use.stream && isDuring(use);
      };
      const auto isGraphsOwn = [&](const Allocation &made) {
        return made.object == release.object && isDuring(made);
      };
      if (!release.endsOneObject() || llvm::none_of(trace.uses, isCaptured) ||
          llvm::any_of(trace.allocations, isGraphsOwn))
        continue;
      for (const Status &status : after(trace.statuses, release))
        if (status.function->name == "cudaGraphLaunch" &&
            engine.terms.implies(status.when, release.when))
          add(status, Fault::FreedBeforeLaunch, release.object->name);
    }
  }

  Engine &engine;
  const Trace &trace;
  const Sync &begin;
  const Sync &end;
  Decisions<CaptureFault> &decisions;
};

} // namespace

Decisions<CaptureFault> decide(Engine &engine, const CapturedWell &captured) {
  const Trace &trace = captured.trace;
  Decisions<CaptureFault> decisions;
  for (const Sync &begin : trace.syncs) {
    if (begin.kind != Sync::Kind::BeginCapture)
      continue;
    const auto end = llvm::find_if(after(trace.syncs, begin), [](const Sync &sync) {
      return sync.kind == Sync::Kind::EndCapture;
    });
    if (end != trace.syncs.end() && end->stream == begin.stream)
      Capture(engine, trace, begin, *end, decisions).check();
    else
      decisions.push_back({Unknown{Reason::UnseenEffect, begin.place}});
  }
  return decisions;
}

} // namespace cudalint
