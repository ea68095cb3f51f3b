#include "analysis/trace/events.h"
#include "fixes/fixes.h"
#include "rules/rule.h"
#include "rules/support/causes.h"
#include "rules/support/race_report.h"

#include <set>

namespace cudalint {
namespace {

/// The finding for an array stands for its other races too, which may need barriers of their own.
void noteOtherRaces(Draft &draft, const Race &reported, llvm::ArrayRef<Race> races) {
  constexpr size_t mostPlaces = 4;
  std::set<unsigned> lines{reported.earlier->place.locate().line,
                           reported.later->place.locate().line};
  for (const Race &race : races)
    if (race.later->object == reported.later->object && race.later->writes() &&
        lines.size() <= mostPlaces && lines.insert(race.later->place.locate().line).second)
      draft.note(race.later->place, "this write races too");
}

/// The innermost function with both accesses in one of its calls. The barrier is missing there.
const Function &functionAround(const Failure<Race> &race) {
  for (const CallSite *site = race.later->stack; site; site = site->caller)
    if (!site->isAccessor &&
        anyActivation(*race.earlier, [&](const CallSite &other) { return &other == site; }))
      return *site->callee;
  return race.kernel();
}

void check(Checks &checks) {
  const auto failures = checks.requireOfEachRun<SharedRaceFree>();
  FaultCauses causes;
  std::vector<std::pair<const Failure<Race> &, Place>> acrossWarps;
  std::map<Place, std::vector<Race>> racesByCause;
  for (const auto &race : failures)
    if (!race.isWithinWarp) {
      const Place cause = causes.ofRace(functionAround(race), *race.earlier, *race.later);
      acrossWarps.emplace_back(race, cause);
      racesByCause[cause].push_back(race);
    }
  std::set<Place> racing;
  for (const auto &[race, cause] : acrossWarps) {
    racing.insert({race.earlier->place, race.later->place});
    Draft draft = reportRace(race, cause);
    // A missing barrier makes thousands of races, and a fix looks at all of them.
    if (draft.isRepeat())
      continue;
    const std::vector<Race> &races = racesByCause[cause];
    noteOtherRaces(draft, race, races);
    if (const std::optional<std::string> cure = cureFor(race))
      draft.advice(*cure);
    else if (race.isOneUpdate() && race.earlier->stack == race.later->stack)
      draft.advice("use an atomic, such as 'atomicAdd'");
    else
      draft
          .note(race.later->place,
                "a '__syncthreads()' that every thread passes before this access orders them")
          .fix(barrierFix(race, races));
  }
  for (const auto &race : failures)
    if (race.isWithinWarp && !racing.contains(race.earlier->place) &&
        !racing.contains(race.later->place))
      reportRace(race, race.kernel().place)
          .advice(text("since Volta the threads of a warp need not run in lockstep: {0}",
                       race.earlier->place.locate().line == race.later->place.locate().line
                           ? "read into a variable, call '__syncwarp()', and only then write"
                           : "put '__syncwarp()' between the two, or '__syncthreads()' if other "
                             "warps take part"));
}

} // namespace

extern const Rule sharedRace{
    .id = "shared-race",
    .summary = "Two threads use one shared address with no barrier between, and one writes.",
    .why = R"(
The warps of a block run in any order. Without a barrier, a thread may read a slot before its writer
gets there, or overwrite one that another thread has yet to read. The second kind often hides in the
next iteration of a loop or the second call of a helper. The results are wrong on some runs, and no call
fails. The finding stands at the later access, and names both threads. There is one for each array
and function.

An asynchronous copy (`cp.async`, `__pipeline_memcpy_async`, `cuda::memcpy_async`) writes until its
thread has waited for it, and others need a barrier after that wait. CUB's block reductions, scans,
sorts and exchanges go on reading their `TempStorage`, so a second use needs a barrier too.

Warps that signal each other by `mbarrier`, named barriers or `cuda::barrier` are ordered only by the
phase that they wait for, and so is a bulk copy. A `wgmma` reads until its group is waited for. What a bulk store reads needs `fence.proxy.async`
from each writer, ahead of the barrier. A block needs the cluster's barrier before and after it uses
another's shared memory.

An index that is loaded may pick any slot, so a table must be filled, and a list appended to, before
the barrier that precedes their use.

It is an error when it happens with the values in the source, and a warning when it needs an input
or certain data. A kernel that nothing launches gets a warning if it races with every usual block that
fits its shared arrays. Code that relies on the lanes of a warp running in lockstep gets one warning a
kernel.
)",
    .bad = R"(
__global__ void reverse(float *values) {
  __shared__ float tile[256];
  int t = threadIdx.x;
  tile[t] = values[t];
  values[t] = tile[255 - t];
}

void run(float *values) { reverse<<<1, 256>>>(values); }
)",
    .good = R"(
__global__ void reverse(float *values) {
  __shared__ float tile[256];
  int t = threadIdx.x;
  tile[t] = values[t];
  __syncthreads();
  values[t] = tile[255 - t];
}

void run(float *values) { reverse<<<1, 256>>>(values); }
)",
    .fix = R"(
Put `__syncthreads()` between the write and the read, and again before the slot is reused. Within
one warp, `__syncwarp()` is enough. Use atomics for a slot that several threads update.
)",
    .quiet = R"(
- A read whose thread makes no use of the value, unless `--strict` is given.
- Threads that touch only their own slot.
- Barriers inside helpers, cooperative groups and CUB.
- Tree reductions and alternating buffers with a barrier in each step.
- Atomic updates, and writers that all store the same value.
- A write of what the element already holds, as by `+= 0` beside another thread's read.
- Accesses with unknown code between them.
- Parts of one buffer that meet only if a count is too large for them.
- Two rounds of a loop that strides over a grid which the launcher's caller makes.
)",
    .check = check,
};

} // namespace cudalint
