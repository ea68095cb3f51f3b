#include "policy/checks.h"
#include "rules/rule.h"

namespace cudalint {
namespace {

std::pair<const char *, const char *> wordsFor(CaptureFault::Kind kind) {
  switch (kind) {
  case CaptureFault::Kind::Forbidden:
    return {"'{0}' is not allowed while a stream is captured; it fails with error 900, and the "
            "capture is lost",
            "move it before the capture or after it"};
  case CaptureFault::Kind::DefaultStream:
    return {"this goes to the default stream during a capture, so it is no part of the graph",
            "queue it in the captured stream"};
  case CaptureFault::Kind::NeverJoined:
    return {"this brings '{0}' into the capture, but nothing joins it again; ending the capture "
            "fails with error 904",
            "record an event in it after its work, and make the first stream wait for that"};
  case CaptureFault::Kind::FreedBeforeLaunch:
    break;
  }
  return {"this graph uses '{0}', which was freed after it was captured",
          "keep the memory until the graph's last launch, or capture again"};
}

void checkMembers(Checks &checks) {
  for (const OwnedMember &member : checks.analysis.program.members.each())
    for (const auto &stale : checks.require(NotInKeptGraph{{member.allocation}, member}))
      stale
          .report(stale.place(),
                  text("'{0}' is allocated anew, but the graph '{1}' keeps its old address",
                       member.name, stale.graph->name))
          .note(stale.captured, "it is captured here")
          .advice("destroy the graph here, and capture again");
}

void check(Checks &checks) {
  checkMembers(checks);
  for (const Trace &trace : checks.analysis.traces())
    for (const auto &fault : checks.require(CapturedWell{{trace}})) {
      const auto [message, advice] = wordsFor(fault.kind);
      fault.report(fault.place(), text(message, fault.subject))
          .note(fault.begin->place, "the capture begins here")
          .note(fault.kind == CaptureFault::Kind::NeverJoined ? fault.end->place : Place(),
                "it ends here")
          .advice(advice);
    }
}

} // namespace

extern const Rule graphCapture{
    .id = "graph-capture",
    .summary = "Something is done during a stream's capture that cannot go in its graph.",
    .why = R"(
While a stream is captured, its work is only recorded. Waiting for it, or allocating with
`cudaMalloc`, fails and spoils the capture. Work in the default stream fails too, or runs once at
once and is missing from every launch of the graph. A second stream that joins the capture must be
waited for before it ends. The graph keeps addresses, so their memory must outlive its launches.

It is an error. It is a warning where a class allocates a member anew, and keeps a graph that has
captured the old one.
)",
    .bad = R"(
__global__ void step(float *state) { state[threadIdx.x] += 1.0f; }

void record(float *state, cudaStream_t stream, cudaGraph_t *graph) {
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  step<<<1, 256, 0, stream>>>(state);
  cudaStreamSynchronize(stream);
  cudaStreamEndCapture(stream, graph);
}
)",
    .good = R"(
__global__ void step(float *state) { state[threadIdx.x] += 1.0f; }

void record(float *state, cudaStream_t stream, cudaGraph_t *graph) {
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  step<<<1, 256, 0, stream>>>(state);
  cudaStreamEndCapture(stream, graph);
}
)",
    .fix = R"(
Allocate before the capture, or with `cudaMallocAsync`. Pass the captured stream to every call, and
wait only after `cudaGraphLaunch`.
)",
    .quiet = R"(
- Allocation under `cudaStreamCaptureModeRelaxed`.
- A capture that ends in code which is not followed.
- Freed memory in a program that makes several graphs, or updates one.
- A class that destroys or replaces its graph anywhere but in its destructor.
)",
    .check = check,
};

} // namespace cudalint
