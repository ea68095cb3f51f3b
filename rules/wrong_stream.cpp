#include "rules/support/findings.h"

namespace cudalint {
namespace {

void checkOrder(const Unordered &pair, Findings &findings) {
  const Use &use = *pair.later;
  const Witness witness = witnessOf(pair.scenario, pair.inputs);
  findings
      .add(witness.severity, use.place,
           text("{0} {1} in {2}{3}, but nothing orders that after the {4} in {5}", describe(use),
                nameOf(*use.object), streamName(use.stream), witness.with,
                pair.earlier->isWrite ? "write" : "read", streamName(pair.earlier->stream)))
      .callers(use)
      .note(pair.earlier->place, "the earlier work is queued here")
      .advice("use one stream for both, or make the second wait with an event");
}

/// The first stream that each call of a function was handed.
using HandedStreams = llvm::DenseMap<const CallSite *, HandedStream>;

HandedStreams handedStreamsOf(const Trace &trace) {
  HandedStreams streams;
  const auto add = [&](const HandedStream &handed) {
    HandedStream &first = streams.try_emplace(handed.stack, handed).first->second;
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

void checkHandedStream(const HandedStreams &streams, const Event &work, Term stream, Place written,
                       Findings &findings) {
  const auto found = streams.find(work.stack);
  if (!isDefaultStream(stream) || found == streams.end() || found->second.order >= work.order)
    return;
  const HandedStream &handed = found->second;
  // A caller may well hand over the default stream itself.
  if (written && !llvm::is_contained({"0", "NULL", "nullptr"}, written.text()))
    return;
  findings
      .warn(work.place, text("this goes to the default stream, though '{0}' works in '{1}'",
                             work.stack->callee->name, handed.name))
      .note(handed.place, "the stream is handed over here")
      .advice("pass the stream on; nothing orders the default stream with a non-blocking one");
}

void check(Analysis &analysis, Findings &findings) {
  for (const Unordered &pair : analysis.unordered())
    if (pair.later->stream)
      checkOrder(pair, findings);
  for (const Trace &trace : analysis.traces()) {
    const HandedStreams streams = handedStreamsOf(trace);
    for (const Launch &launch : trace.launches)
      checkHandedStream(streams, launch, launch.stream, launch.streamPlace, findings);
    for (const Transfer &transfer : trace.transfers)
      if (transfer.isAsync || transfer.fill)
        checkHandedStream(streams, transfer, transfer.stream, transfer.streamPlace, findings);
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
