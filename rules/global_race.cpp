#include "rules/rule.h"
#include "rules/support/race_report.h"

namespace cudalint {
namespace {

/// The coordinate that alone tells the two threads apart, if a thread's own element is picked
/// without it. Empty otherwise.
std::string forgottenCoordinate(const Failure<Race> &race) {
  const unsigned used = race.earlier->offset->traits | race.later->offset->traits;
  const Thread &first = race.witness().threads[0];
  const Thread &second = race.witness().threads[1];
  llvm::SmallVector<std::string, 1> forgotten;
  for (const unsigned axis : {0U, 1U, 2U})
    for (const bool isBlock : {false, true})
      if ((isBlock ? first.block[axis] != second.block[axis]
                   : first.thread[axis] != second.thread[axis]))
        forgotten.push_back(used & (isBlock ? onBlockAxis(axis) : onThreadAxis(axis))
                                ? ""
                                : std::string(isBlock ? "blockIdx." : "threadIdx.") + "xyz"[axis]);
  return forgotten.size() == 1 && (used & OnThread) && !(used & OnData) ? forgotten[0] : "";
}

void check(Checks &checks) {
  for (const auto &race : checks.requireOfEachRun<GlobalRaceFree>()) {
    const bool isAcrossBlocks = race.witness().threads[0].block != race.witness().threads[1].block;
    const auto kinds = {race.earlier->kind, race.later->kind};
    const bool readsTooEarly = llvm::is_contained(kinds, Step::Kind::Atomic) &&
                               llvm::is_contained(kinds, Step::Kind::Read);
    Draft draft = reportRace(race, race.kernel().place);
    if (const std::string forgotten = forgottenCoordinate(race); !forgotten.empty())
      draft.advice(
          text("the index does not depend on '{0}', so both take the same elements", forgotten));
    draft.advice(cureFor(race).value_or(
        text("{0}{1}",
             readsTooEarly
                 ? "read it in another kernel, or use what the atomic returns"
                 : "use an atomic, give each thread its own element, or write to a second buffer",
             isAcrossBlocks ? "; '__syncthreads()' does not order two blocks" : "")));
  }
}

} // namespace

extern const Rule globalRace{
    .id = "global-race",
    .summary = "Two threads use one global address with nothing to order them, and one writes.",
    .why = R"(
`*total += x` is a load and a store, so threads overwrite each other's updates. The same kind of
race comes from an index that forgets `blockIdx`, a stencil that works in place, and `__syncthreads`
taken for a barrier across blocks. No call fails, and compute-sanitizer's racecheck does not look at
global memory. The finding names both threads.

A plain update at a loaded index is reported where the kernel shows that the index repeats: it has
fewer values than there are threads, it is the bin of a scaled number, or an atomic beside it takes
the same index.

A fence makes no thread wait, and an atomic orders nothing but itself. So the rule also reports data behind a flag with no fence, an
atomic with `_block` scope between blocks, a plain read of what other threads add to or scatter into,
a semaphore of block scope between blocks, an update that every block makes after it left its lock,
and a lock that is given back before its writes are done and fenced. A wait that gives up after so
many tries is not followed, and leaves a gap.

It is an error when it happens with the values in the source, and a warning when it needs an input
or certain data. A race within one warp is a warning too, unless it loses an update.
)",
    .bad = R"(
__global__ void sum(float *total, const float *values, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) *total += values[i];
}

void run(float *total, const float *values) {
  sum<<<4, 256>>>(total, values, 1024);
}
)",
    .good = R"(
__global__ void sum(float *total, const float *values, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) atomicAdd(total, values[i]);
}

void run(float *total, const float *values) {
  sum<<<4, 256>>>(total, values, 1024);
}
)",
    .fix = R"(
Use an atomic or a reduction, or give each thread its own output. Write a stencil to a second
buffer. Split work that needs a barrier across blocks into two launches.
)",
    .quiet = R"(
- Accesses that are all atomic.
- Writers that all store the same value, such as a flag.
- Two different indices that are loaded from data, and one that may be a permutation.
- Accesses that a grid sync orders, and blocks that take turns by an atomic and a fence.
)",
    .check = check,
};

} // namespace cudalint
