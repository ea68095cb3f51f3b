#include "analysis/limits.h"
#include "analysis/trace/events.h"
#include "fixes/launch_limits.h"
#include "policy/checks.h"
#include "rules/rule.h"

#include <set>

namespace cudalint {
namespace {

bool looksSwapped(const Failure<Refusal> &refusal) {
  const Witness &shape = refusal.witness();
  const auto [first, rest] = refusal.launch().place.text().split("<<<").second.split(',');
  return (first.contains_insensitive("block") &&
          rest.split(">>>").first.split(',').first.contains_insensitive("grid")) ||
         (shape.inputs.empty() && shape.grid[0] % lanesPerWarp == 0 &&
          shape.grid[0] <= mostThreadsPerBlock && shape.block[1] == 1);
}

std::string describe(const Failure<Refusal> &refusal, unsigned architecture) {
  const char *axis = std::array{"x", "y", "z"}[refusal.axis];
  switch (refusal.limit) {
  case Refusal::Limit::EmptyGrid:
    return text("its grid.{0} is 0", axis);
  case Refusal::Limit::EmptyBlock:
    return text("its block.{0} is 0", axis);
  case Refusal::Limit::Grid:
    return text("its grid.{0} is {1}, and the limit is {2}", axis, refusal.value, refusal.most);
  case Refusal::Limit::BlockDepth:
    return text("its block.z is {0}, and the limit is {1}", refusal.value, refusal.most);
  case Refusal::Limit::Threads:
    return text("it has {0} threads a block, and the limit is {1}{2}", refusal.value, refusal.most,
                looksSwapped(refusal) ? "; the grid comes first, then the block" : "");
  case Refusal::Limit::LaunchBounds:
    return text("it has {0} threads a block, and '__launch_bounds__' allows {1}", refusal.value,
                refusal.most);
  case Refusal::Limit::SharedAsSet:
  case Refusal::Limit::SharedAsComputed:
    return text(
        "it asks for {0} bytes of dynamic shared memory, and 'cudaFuncSetAttribute' allowed {1}",
        refusal.value, refusal.most);
  case Refusal::Limit::Cluster:
    return text("its grid.{0} is {1}, which is no multiple of the cluster's {2}", axis,
                refusal.value, refusal.most);
  case Refusal::Limit::Resident:
    return text("it is cooperative, and no GPU holds its {0} blocks at once",
                refusal.witness().grid[0] * refusal.witness().grid[1] * refusal.witness().grid[2]);
  case Refusal::Limit::NotCooperative:
  case Refusal::Limit::Shared:
  case Refusal::Limit::SharedOptedIn:
    break;
  }
  return text("it needs {0} bytes of shared memory, and the limit is {1} {2}", refusal.value,
              refusal.most,
              refusal.limit == Refusal::Limit::Shared
                  ? "unless 'cudaFuncSetAttribute' raises it"
                  : text("on the best GPU from sm_{0} on", architecture));
}

void report(const Failure<Refusal> &refusal, unsigned architecture,
            FailureGroups<Failure<Refusal>> &reported) {
  const Launch &launch = refusal.launch();
  if (refusal.limit == Refusal::Limit::NotCooperative) {
    refusal
        .report(launch.place, text("'{0}' waits for its whole grid, but this launch is not "
                                   "cooperative; the kernel fails with error 719",
                                   launch.kernel->name))
        .callers(launch)
        .advice("launch it with 'cudaLaunchCooperativeKernel'");
    return;
  }
  const std::string inputs = refusal.withInputs();
  // A launcher's unstated limits are one finding for its grids and one for its blocks. An empty
  // grid has another cure.
  const bool isOfGrid =
      refusal.limit == Refusal::Limit::Grid || refusal.limit == Refusal::Limit::EmptyGrid;
  const Function &launcher = *ownerOf(launch)->callee;
  const Place cause = inputs.empty()                               ? Place()
                      : refusal.limit == Refusal::Limit::EmptyGrid ? launcher.body.place
                      : isOfGrid                                   ? launcher.place
                                                                   : launcher.extent;
  Draft draft = refusal.report(launch.place,
                               text("this launch is refused{0} and the kernel never runs: {1}",
                                    inputs, describe(refusal, architecture)),
                               cause);
  reported.add(draft, launch.place, cause, refusal);
  if (isOfGrid && !inputs.empty())
    draft.note(launch.gridPlace, "the grid is made here");
  if (launch.kernel && inputs.empty() && !isOfGrid && !instanceOf(*launch.kernel).empty())
    draft.note(launch.kernel->place, "it launches this kernel" + instanceOf(*launch.kernel));
  draft.callers(launch).note(refusal.sibling, "this launch is skipped when there is no work");
  if (inputs.empty())
    return;
  if (refusal.limit == Refusal::Limit::EmptyGrid)
    draft.advice("skip the launch when there is no work, and round the grid up if it is not");
  else if (refusal.limit == Refusal::Limit::SharedAsComputed)
    draft.advice("opt in to the bytes that the launch asks for");
  else
    draft.advice(text("check '{0}' before the launch{1}", refusal.needs(),
                      refusal.limit == Refusal::Limit::Grid ? ", or put it in the grid's x" : ""));
}

void check(Checks &checks) {
  // Loops and helpers make one launch many times. Under another condition it is another question.
  std::set<std::tuple<Place, Term, const Function *, Extents, Extents, Term>> asked;
  FailureGroups<Failure<Refusal>> reported;
  std::vector<Failure<Refusal>> refusals;
  for (const Trace &trace : checks.analysis.traces())
    for (const Launch &launch : trace.launches)
      if (!launch.isSynthetic && asked
                                     .emplace(launch.place, launch.when, launch.kernel, launch.grid,
                                              launch.block, launch.sharedBytes)
                                     .second)
        llvm::append_range(refusals, checks.require(Accepted{{trace, launch}}));
  // A line has one finding, and a grid's limit is the one that takes the largest inputs.
  for (const bool takesGrids : {false, true})
    for (const Failure<Refusal> &refusal : refusals)
      if ((refusal.limit == Refusal::Limit::Grid) == takesGrids)
        report(refusal, checks.analysis.options.architecture, reported);
  offerLimitChecks(checks.analysis, reported);
  for (const auto &missing : checks.requireOfEachRun<SharedGiven>())
    missing
        .report(missing.launch().place,
                text("'{0}' uses dynamic shared memory, but this launch gives it none",
                     missing.kernel().name),
                missing.kernel().place)
        .note(missing.step->place, text("{0} is used here", nameOf(*missing.step->object)))
        .advice("pass its size in bytes as the launch's third argument");
}

} // namespace

extern const Rule invalidLaunchConfig{
    .id = "invalid-launch-config",
    .summary = "A launch has a grid, block or shared memory size that cannot work.",
    .why = R"(
The runtime refuses a launch with more than 1,024 threads a block, more threads than
`__launch_bounds__`, an empty grid or block, `block.z` over 64, `grid.y` or `grid.z` over 65,535, or
more than 48 KiB of shared memory without opting in. The kernel never runs, yet a later sync or copy
succeeds with stale data. Only `cudaGetLastError` or `cudaPeekAtLastError` shows the failure. A
kernel that uses `extern __shared__` memory and is given none does start, and fails with error 700.

The runtime also refuses a grid that its cluster size does not divide, and a cooperative grid that no
GPU holds at once. A kernel that waits for its grid needs a cooperative launch.

It is an error when the source's own values break a limit. It is a warning when a library function lets
a size do so: as `grid.y` or `grid.z`, as the block's threads or shared memory, or by rounding a grid
down to nothing. So it is for a count from a kernel that may be 0, for an opt-in that is worked out
smaller than the launch's bytes, and when a function launches for an empty tensor or a count of 0,
though another in its file returns early for a like one. An opt-in allows as much shared memory as any GPU from the
`architecture` setting on has.
)",
    .bad = R"(
__global__ void fill(float *out, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i] = 1.0f;
}

void run(float *out) {
  const int n = 4096;
  const int threads = 2048;
  fill<<<(n + threads - 1) / threads, threads>>>(out, n);
}
)",
    .good = R"(
__global__ void fill(float *out, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i] = 1.0f;
}

void run(float *out) {
  const int n = 4096;
  const int threads = 256;
  fill<<<(n + threads - 1) / threads, threads>>>(out, n);
}
)",
    .fix = R"(
Write `<<<blocks, threads>>>` in that order, and keep the product of the block's extents within
1,024. Put the long axis of a grid in `x`. For more than 48 KiB of dynamic shared memory, set
`cudaFuncAttributeMaxDynamicSharedMemorySize` with `cudaFuncSetAttribute` first.
)",
    .quiet = R"(
- A size that the function or all its callers check, or that a `main` outside the tests chooses.
- A size that is handed to a check whose body is missing.
- Shared memory whose bytes are a parameter that is named for them, such as `smem_size`.
- A block size that is only a tuning parameter, a `grid.y` that is first divided by a large tile, and
  a size that is small by its name, such as a count of heads or splits, or a `dim` or a hidden size
  over 65,535. `--contracts` lists these limits.
- An empty tensor, where nothing in the file allows for one. `--strict` and `--contracts` show it.
- Large dynamic shared memory after an opt-in, within the value set and the architecture's limit, or
  after one whose status is read.
- Shared memory that is first compared with a limit which the device or a missing library reports.
- No dynamic shared memory for an instantiation that uses none.
)",
    .check = check,
};

} // namespace cudalint
