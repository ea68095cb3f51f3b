#include "policy/checks.h"
#include "rules/rule.h"

namespace cudalint {
namespace {

void reportOrder(const Failure<Unordered> &pair) {
  const Use &use = *pair.later;
  pair.report(use.place,
              text("{0} {1} in {2}{3}, but nothing orders that after the {4} in {5}", describe(use),
                   nameOf(*use.object), streamName(use.stream), pair.with(),
                   pair.earlier->isWrite ? "write" : "read", streamName(pair.earlier->stream)))
      .callers(use)
      .note(pair.earlier->place, "the earlier work is queued here")
      .advice("use one stream for both, or make the second wait with an event");
}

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
  // A stream inside a parameter shows itself when the function launches in it.
  for (const Launch &launch : trace.launches)
    if (launch.streamPlace && launch.stream->kind == Kind::Address &&
        launch.stream->object->fill == Object::Fill::Input)
      add({{launch.order, launch.streamPlace, launch.stack, launch.when},
           launch.streamPlace.spelling()});
  return streams;
}

void checkHandedStream(Checks &checks, const HandedStreams &streams, const Event &work, Term stream,
                       Place written) {
  const CallSite *owner = ownerOf(work);
  const auto found = streams.find(owner);
  if (!isDefaultStream(stream) || found == streams.end() || found->second.order >= work.order)
    return;
  // A caller may well hand over the default stream itself.
  if (written && !llvm::is_contained({"0", "NULL", "nullptr"}, written.text()))
    return;
  const HandedStream &handed = found->second;
  checks
      .discourage(work.place, text("this goes to the default stream, though '{0}' works in '{1}'",
                                   owner->callee->name, handed.name))
      .note(handed.place, "the stream is handed over here")
      .advice("pass the stream on; nothing orders the default stream with a non-blocking one");
}

void check(Checks &checks) {
  for (const Trace &trace : checks.analysis.traces()) {
    for (const auto &pair : checks.require(Ordered{trace}))
      if (pair.later->stream)
        reportOrder(pair);
    const HandedStreams streams = handedStreamsOf(trace);
    for (const Launch &launch : trace.launches)
      checkHandedStream(checks, streams, launch, launch.stream, launch.streamPlace);
    for (const Transfer &transfer : trace.transfers)
      if (transfer.isAsync || transfer.fill)
        checkHandedStream(checks, streams, transfer, transfer.stream, transfer.streamPlace);
  }
}

} // namespace

extern const Rule wrongStream{
    .id = "wrong-stream",
    .summary = "Work that must run in order goes to streams that nothing orders.",
    .why = R"(
Work in different streams can run in any order. When two operations touch the same bytes and one
writes, the result depends on timing, and no call fails. The default stream is no cure: it does not
wait for non-blocking streams. The rule also reports work that goes to the default stream in a
function that was handed a stream, always as a warning.

Unordered work is an error when it happens with the values in the source, and a warning when it
needs an input.
)",
    .bad = R"(
__global__ void fill(float *out) { out[threadIdx.x] = 1.0f; }

void run(float *host) {
  cudaStream_t stream;
  cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
  float *out;
  cudaMalloc(&out, 256 * sizeof(float));
  fill<<<1, 256, 0, stream>>>(out);
  cudaMemcpy(host, out, 256 * sizeof(float), cudaMemcpyDeviceToHost);
  cudaFree(out);
  cudaStreamDestroy(stream);
}
)",
    .good = R"(
__global__ void fill(float *out) { out[threadIdx.x] = 1.0f; }

void run(float *host) {
  cudaStream_t stream;
  cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
  float *out;
  cudaMalloc(&out, 256 * sizeof(float));
  fill<<<1, 256, 0, stream>>>(out);
  cudaMemcpyAsync(host, out, 256 * sizeof(float), cudaMemcpyDeviceToHost, stream);
  cudaStreamSynchronize(stream);
  cudaFree(out);
  cudaStreamDestroy(stream);
}
)",
    .fix = R"(
Put dependent work in one stream. To order two streams, call `cudaEventRecord` on the first after
its work, then `cudaStreamWaitEvent` on the second.
)",
    .quiet = R"(
- Streams that an event or a sync on the host orders.
- Blocking streams that work in the legacy default stream orders.
- Streams that work on separate parts of one buffer.
- Streams that only read the same memory.
)",
    .check = check,
};

} // namespace cudalint
