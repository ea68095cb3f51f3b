#include "policy/checks.h"
#include "rules/rule.h"
#include "rules/support/file_convention.h"

namespace cudalint {
namespace {

llvm::StringRef nounFor(const Use &use) {
  if (use.by == Use::By::QueuedAllocation)
    return "allocation";
  return use.isWrite ? "write" : "read";
}

void reportOrder(const Failure<Unordered> &pair) {
  const Use &use = *pair.later;
  pair.report(use.place, text("{0} {1} in {2}{3}, but nothing orders that after the {4} in {5}{6}",
                              describe(use), nameOf(*use.object), streamName(use.stream),
                              pair.with(), nounFor(*pair.earlier), streamName(pair.earlier->stream),
                              pair.takesPinned ? " if the caller passes pinned memory" : ""))
      .callers(use)
      .note(pair.earlier->place, "the earlier work is queued here")
      .advice("use one stream for both, or make the second wait with an event");
}

void checkOperators(Checks &checks) {
  auto failures = requireOfEachLaunch<InCurrentStream>(checks);
  for (const Trace &trace : checks.analysis.traces())
    for (const Transfer &work : trace.transfers)
      if (!trace.tensorUses.empty() && (work.isAsync || work.fill))
        llvm::append_range(failures, checks.require(QueuedInCurrentStream{{trace, work}}));
  for (const auto &works : byFile(failures))
    reportConvention(works, text("'{0}' works on tensors, but {1} the default stream",
                                 works.front().entry().name,
                                 works.front().isOfLaunch() ? "launches in" : "this goes to"))
        .advice("pass 'at::cuda::getCurrentCUDAStream()' to its launches and copies; nothing "
                "orders the default stream with PyTorch's others");
}

void checkHandedStreams(Checks &checks) {
  std::vector<Failure<IgnoredStream>> failures;
  for (const Trace &trace : checks.analysis.traces())
    llvm::append_range(failures, checks.require(StreamsPassedOn{{trace}}));
  for (const auto &works :
       groupedBy(failures, [](const auto &work) { return work.owner->place; })) {
    const IgnoredStream &first = works.front();
    reportConvention(works, text("this goes to the default stream, though '{0}' works in '{1}'",
                                 first.owner->name, first.handed.name))
        .note(first.handed.place, "the stream is handed over here")
        .advice("pass the stream on, to the call's 'Async' form if it takes none; nothing orders "
                "the default stream with a non-blocking one");
  }
}

void check(Checks &checks) {
  for (const Trace &trace : checks.analysis.traces()) {
    for (const auto &pair : checks.require(Ordered{{trace}}))
      if (pair.later->stream)
        reportOrder(pair);
  }
  checkHandedStreams(checks);
  checkOperators(checks);
}

} // namespace

extern const Rule wrongStream{
    .id = "wrong-stream",
    .summary = "Work that must run in order goes to streams that nothing orders.",
    .why = R"(
Work in different streams can run in any order. When two operations touch the same bytes and one
writes, the result depends on timing, and no call fails. The default stream is no cure: it does not
wait for non-blocking streams. Work that goes to the default stream is a warning: once in each function
that was handed a stream, also for the launches of its helpers, and once a file in PyTorch operators.

Unordered work is an error when it happens with the values in the source, and a warning when it
needs an input or a caller's stream. Such a stream is taken to differ from the non-blocking ones that
the code makes, and from any that the code makes it wait for. `cudaMallocAsync` counts as work.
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
- A constructor's launch in the default stream that it waits for, unless `--strict` is given.
)",
    .check = check,
};

} // namespace cudalint
