#include "analysis/limits.h"
#include "rules/support/findings.h"

#include <set>

namespace cudalint {
namespace {

constexpr std::array axisNames{"x", "y", "z"};

/// A launch's configuration as far as the source's own values give it.
class Configuration {
public:
  Configuration(const Launch &launch, Scenario &scenario) : launch(launch), scenario(scenario) {}

  /// Why the shape is refused; empty if it is not.
  std::string shapeFault() const {
    Int threads = 1;
    for (size_t axis = 0; axis < 3; ++axis) {
      const std::optional<Int> blocks = known(launch.grid[axis]);
      const std::optional<Int> extent = known(launch.block[axis]);
      if (blocks == 0 || extent == 0)
        return text("its {0}.{1} is 0", blocks == 0 ? "grid" : "block", axisNames[axis]);
      if (blocks > mostBlocks[axis])
        return text("its grid.{0} is {1}, and the limit is {2}", axisNames[axis], *blocks,
                    mostBlocks[axis]);
      if (axis == 2 && extent > mostThreads[axis])
        return text("its block.z is {0}, and the limit is {1}", *extent, mostThreads[axis]);
      threads *= extent.value_or(1);
    }
    if (threads > mostThreadsPerBlock)
      return text("it has {0} threads a block, and the limit is {1}{2}", threads,
                  mostThreadsPerBlock,
                  looksSwapped() ? "; the grid comes first, then the block" : "");
    if (launch.kernel && !launch.kernel->isGuessed && launch.kernel->maxThreads > 0 &&
        threads > launch.kernel->maxThreads)
      return text("it has {0} threads a block, and '__launch_bounds__' allows {1}", threads,
                  launch.kernel->maxThreads);
    return "";
  }

  std::string sharedFault(bool hasOptedIn, unsigned architecture) const {
    const Int dynamic = known(launch.sharedBytes).value_or(0);
    const Int bytes = dynamic + staticSharedBytes();
    const Int limit = hasOptedIn ? sharedBytesWithOptIn(architecture) : sharedBytesWithoutOptIn;
    if (dynamic == 0 || bytes <= limit)
      return "";
    return text("it needs {0} bytes of shared memory, and the limit is {1} {2}", bytes, limit,
                hasOptedIn ? text("on sm_{0}", architecture)
                           : "unless 'cudaFuncSetAttribute' raises it");
  }

private:
  std::optional<Int> known(Term term) const {
    return scenario.inputsOf({term}).empty() ? scenario.valueOf(term) : std::nullopt;
  }

  bool looksSwapped() const {
    const Int blocks = known(launch.grid[0]).value_or(1);
    return blocks % lanesPerWarp == 0 && blocks <= mostThreadsPerBlock && launch.block[1]->is(1);
  }

  Int staticSharedBytes() const {
    Int bytes = 0;
    llvm::SmallPtrSet<const Object *, 8> seen;
    if (launch.run)
      for (const Step &step : launch.run->steps)
        if (step.object && step.object->space == Space::Shared &&
            step.object != launch.run->dynamicShared && seen.insert(step.object).second)
          bytes += step.object->type->size;
    return bytes;
  }

  const Launch &launch;
  Scenario &scenario;
};

bool mayHaveOptedIn(const Module &module, const Trace &trace, const Launch &launch) {
  // Code that runs before a library's entry point may have done it.
  if (!trace.entry->isMain() || trace.isPartial)
    return llvm::any_of(module.functions, [](const Function &function) {
      return function.name == "cudaFuncSetAttribute";
    });
  return llvm::any_of(trace.sharedOptIns, [&](const Function *kernel) {
    return !kernel || !launch.kernel || kernel->linkName == launch.kernel->linkName;
  });
}

void checkLimits(Analysis &analysis, const Trace &trace, const Launch &launch, Findings &findings) {
  const auto faultIn = [&](Scenario &scenario) {
    const Configuration configuration(launch, scenario);
    const std::string fault = configuration.shapeFault();
    return !fault.empty()
               ? fault
               : configuration.sharedFault(mayHaveOptedIn(analysis.module(), trace, launch),
                                           analysis.options().architecture);
  };
  Question question{&trace, launch.order, launch.when, {launch.sharedBytes}};
  llvm::append_range(question.subjects, llvm::concat<const Term>(launch.grid, launch.block));
  // Where the source's own values settle the matter, there is no need to find a way here.
  const auto isChosen = [&](Term part) {
    return llvm::any_of(analysis.terms().hostVariables(part), [](Term variable) {
      return variable->role == Role::ArgumentCount || variable->role == Role::HostCounter;
    });
  };
  if (Scenario none(analysis.terms(), {});
      llvm::none_of(question.subjects, isChosen) && faultIn(none).empty())
    return;
  for (const Trial trial : {Trial::Source, Trial::Reversed}) {
    std::optional<Scenario> scenario = findScenario(analysis.terms(), question, trial);
    if (const std::string fault = scenario ? faultIn(*scenario) : ""; !fault.empty())
      findings
          .add(Severity::Error, launch.place,
               "this launch is refused and the kernel never runs: " + fault)
          .callers(launch);
  }
}

void checkMissingShared(Analysis &analysis, const Trace &trace, const Launch &launch,
                        Findings &findings) {
  if (!launch.run || !launch.run->dynamicShared || !launch.sharedBytes->is(0))
    return;
  for (const Step &step : launch.run->steps)
    if (step.isAccess() && step.object == launch.run->dynamicShared && !step.when->has(OnGuess) &&
        analysis.reach(trace, launch, step, /*forSomeData=*/false)) {
      findings
          .add(Severity::Error, launch.place,
               text("'{0}' uses dynamic shared memory, but this launch gives it none",
                    launch.kernel->name))
          .note(step.place, text("{0} is used here", nameOf(*step.object)))
          .advice("pass its size in bytes as the launch's third argument");
      return;
    }
}

void check(Analysis &analysis, Findings &findings) {
  // Loops and helpers make one launch many times. Under another condition it is another question.
  std::set<std::tuple<Place, Term, const Function *, Extents, Extents, Term>> asked;
  for (const Trace &trace : analysis.traces())
    for (const Launch &launch : trace.launches)
      if (!launch.isImagined && !findings.hasError(launch.place) &&
          asked
              .emplace(launch.place, launch.when, launch.kernel, launch.grid, launch.block,
                       launch.sharedBytes)
              .second) {
        checkLimits(analysis, trace, launch, findings);
        checkMissingShared(analysis, trace, launch, findings);
      }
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

It is always an error. The `architecture` setting decides how much shared memory an opt-in allows.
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
- `<<<1, n>>>` where `n` is not known.
- Large dynamic shared memory after an opt-in, within the architecture's limit.
- No dynamic shared memory for an instantiation that uses none.
)",
    .check = check,
};

} // namespace cudalint
