#pragma once

#include "engine/solve/scenario.h"
#include "engine/solve/solver.h"

namespace cudalint {

/// A launch with numbers for the host's variables. Its terms then depend on the thread alone.
class FixedLaunch {
public:
  /// Nothing if the scenario leaves the launch's shape open, or makes it one that is refused.
  static std::optional<FixedLaunch> make(Terms &terms, const Launch &launch,
                                         const Scenario &scenario);

  Term operator()(Term term) { return scenario(term); }
  Thread threadIn(const Answer &answer);
  Int threadsPerBlock() const { return block[0] * block[1] * block[2]; }
  Int blocks() const { return grid[0] * grid[1] * grid[2]; }

  Terms *terms;
  const Launch *launch;
  Scenario scenario;
  Sample sample = Sample::Source;
  /// In the sample that makes it 1: an input by which a read and a write lie apart.
  Term checkedShift = nullptr;
  Triple grid{}, block{};

private:
  FixedLaunch(Terms &terms, const Launch &launch, Scenario scenario)
      : terms(&terms), launch(&launch), scenario(std::move(scenario)) {}
};

enum class Buffers : uint8_t { Moderate, MayBeEmpty, AnySize };

/// Asks for values under which the launch happens and is accepted, and its buffers are not empty.
Question questionFor(Terms &terms, const Trace &trace, const Launch &launch,
                     Buffers buffers = Buffers::Moderate);

/// Whether it calls warp primitives. The rows of such a kernel's block are whole warps.
bool worksInWarps(const KernelRun &run);

/// `term` for the first thread of the first block, in each loop's first iteration.
Term atOrigin(Terms &terms, Term term);

/// That each quotient by a constant within `size` is exact, as for a count of pairs.
Term dividesExactly(Terms &terms, Term size);

/// The launch under values that answer the question.
std::optional<FixedLaunch> findLaunch(Scenarios &scenarios, const Launch &launch,
                                      const Question &question, Sample sample);

/// For a launch that no search has reached: values that heed only its tests of what the kernel
/// uses.
std::optional<FixedLaunch> fixUnreachedLaunch(Scenarios &scenarios, const Trace &trace,
                                              const Launch &launch);

/// The sample, changed so that the first thread goes round `loop` twice.
std::optional<FixedLaunch> fixLaunchRepeating(Scenarios &scenarios, const Trace &trace,
                                              const FixedLaunch &sample, const Step &loop);

/// The launch under each sample that gives other values, the source's own first.
std::vector<FixedLaunch> fixLaunch(Scenarios &scenarios, const Trace &trace, const Launch &launch);

/// Whether the threads or blocks along an axis do different things. If not, no caller asks for more
/// than one.
bool tellsApart(const KernelRun &run, unsigned axisTrait);

} // namespace cudalint
