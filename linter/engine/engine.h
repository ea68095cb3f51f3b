// Decides obligations. All the state of the searches is here, so the traces stay as they were made.
#pragma once

#include "analysis/trace/pointers.h"
#include "engine/obligations.h"
#include "engine/solve/fixed_launch.h"

#include <any>
#include <map>
#include <set>
#include <typeindex>

namespace cudalint {

/// What playing a launch thread by thread shows.
struct Replayed {
  Decisions<Race> sharedRaces, globalRaces;
  Decisions<UnwrittenRead> unwrittenReads;
  Decisions<Divergence> divergences;
  Decisions<WarpFault> warpFaults;
};

/// What the replays of all launches of one kernel have done so far.
struct ReplayHistory {
  int64_t work = 0;
  int64_t workOnWitnesses = 0;         ///< Kept apart, so that it changes no verdict.
  std::map<Place, unsigned> triesLeft; ///< To take each loop round twice. None once that is done.
};

class Engine {
public:
  explicit Engine(const Analysis &analysis, Engine *callee = nullptr, OutsideCall through = {})
      : analysis(analysis), terms(analysis.terms), scenarios(terms, through),
        frames(analysis.program), root(callee ? callee->root : *this),
        depth(callee ? callee->depth + 1 : 0) {}

  /// Never empty. Defined in `answer.h`.
  template <typename Obligation>
  Decisions<typename Obligation::Fault> answer(const Obligation &obligation);

  // The rest is for the functions that decide.

  const Analysis &analysis;
  Terms &terms;
  Scenarios scenarios;
  Frames frames;

  /// Looks for a thread, at the expense of the launch's kernel.
  Answer solve(const Launch &launch, Term goal);
  /// The launch with numbers for its inputs, the source's own first.
  llvm::MutableArrayRef<FixedLaunch> samples(const Run &run);
  /// Why a launch has no samples.
  Unknown unreached(const Launch &launch) const;
  /// Whether a witness may choose the entry point's inputs: no caller in the project fixes them.
  bool areInputsFree(const Trace &trace) const;
  /// Adds `CallersChoose` to a failure that is otherwise clear, unless the inputs are free.
  Fails doubtedIfChosen(Fails fails, const Trace &trace, bool takesInputs = true) const;
  /// Whether its traces are of a caller in another file, which is asked about a failure.
  bool isOfCaller() const { return depth > 0; }
  /// Whether the witness gives a parameter more than the constants that all callers pass.
  bool isNeverPassed(const Trace &trace, const Fails &fails) const;

  // Several rules ask for each of these, so they are kept.
  const Decisions<Overrun> &bounds(const Run &run);
  const Replayed &replayed(const Run &run);
  const Decisions<Unordered> &order(const Trace &trace);

private:
  /// A function of another file that calls into this one, and an engine for its trace.
  struct Caller;
  using CallersByKernel = std::map<const Function *, std::shared_ptr<Caller>>;
  /// `kernel` is null for a launch of an unknown one.
  Caller &callerOf(const Function *kernel, const Function &function);

  /// Adds to the failure of `asked` what the entry point's callers say against it.
  template <typename Obligation>
  void askCallers(const Obligation &obligation, Decision<typename Obligation::Fault> &asked);
  /// Where no caller can pass the witness's values, looks for a witness that one of them can.
  template <typename Obligation>
  void fitToCallers(const Obligation &obligation, Decision<typename Obligation::Fault> &asked);
  /// For each call that leads to the launch, an engine that tries only what this call can pass.
  /// None if there are callers that were not followed.
  std::vector<Engine *> enginesThroughCalls(const Run &run);
  /// Whether the inputs can have the values that the failure gives them.
  bool canTake(const Run &run, const Fails &fails);
  /// The functions in other files to ask about a launch.
  std::vector<const Function *> callersToAsk(const Run &run);
  /// What it has answered before, if it has.
  template <typename Obligation>
  const Decisions<typename Obligation::Fault> &
  answerOnce(const Run &run, llvm::function_ref<Decisions<typename Obligation::Fault>()> find);
  /// Whether the entry point has callers, and `test` passes for their every run of this launch.
  bool holdsForCallers(const Run &run, llvm::function_ref<bool(Engine &, const Run &)> test);

  /// Loops and helpers bring one place up thousands of times. For each kind of question it has its
  /// own budget of searches, and once that is spent `search` is not called. Returns why the search
  /// did not get to its end, if it did not.
  Reason afford(std::type_index question, Place place, llvm::function_ref<void()> search);

  Engine &root;   ///< That of the module's own traces.
  unsigned depth; ///< How many callers lie between this trace and those.
  Solver solver;
  std::map<const Launch *, std::vector<FixedLaunch>> fixedLaunches;
  std::map<const Launch *, Decisions<Overrun>> boundsByLaunch;
  std::map<const Launch *, Replayed> replays;
  std::map<Place, ReplayHistory> replaysByKernel;
  std::map<std::pair<std::type_index, Place>, int64_t> searchWork;
  int64_t charged = 0;
  llvm::DenseSet<const Launch *> undersampled;
  std::map<const Trace *, Decisions<Unordered>> orders;
  std::map<const Function *, CallersByKernel> callers;
  std::map<const Handover *, std::unique_ptr<Engine>> throughCalls;
  llvm::DenseSet<const Function *> callersOverBudget;
  /// Failures that no caller ruled out. Each limit of a launch counts by itself.
  std::set<std::tuple<std::type_index, Place, Refusal::Limit>> standing;
  /// As a caller, it is asked the same for each failure of a launch.
  std::map<std::pair<std::type_index, const Launch *>, std::any> answers;
};

// host/
Decision<NoDetail> decide(Engine &engine, const Never &never);
Decision<NoDetail> decide(Engine &engine, const NeverUsed &never);
Decision<NoDetail> decide(Engine &engine, const UsedAlive &alive);
Decision<NoDetail> decide(Engine &engine, const FreedOnce &once);
Decision<FreedByOriginal> decide(Engine &engine, const OutlivesOriginal &copied);
Decision<Leak> decide(Engine &engine, const Freed &freed);
Decision<OneStep> decide(Engine &engine, const NotRead &fresh);
Decision<NoDetail> decide(Engine &engine, const Fits &fits);
Decision<WrongCount> decide(Engine &engine, const CountsBytes &counts);
Decision<WrongCount> decide(Engine &engine, const AllocatesBytes &allocates);
Decision<NoDetail> decide(Engine &engine, const StatusRead &read);
Decisions<LostError> decide(Engine &engine, const LaunchChecked &checked);
Decision<Retry> decide(Engine &engine, const EndsOnFault &ends);
Decisions<Refusal> decide(Engine &engine, const Accepted &accepted);
Decision<Overflow> decide(Engine &engine, const SizeFits &fits);
Decisions<Narrowing> decide(Engine &engine, const ArgumentsFit &fit);
Decision<Breach> decide(Engine &engine, const Met &met);
Decision<WrongDevice> decide(Engine &engine, const OnTensorsDevice &launched);
Decision<WrongDevice> decide(Engine &engine, const CallsOnTensorsDevice &binding);
Decision<NoDetail> decide(Engine &engine, const InCurrentStream &launched);
Decision<NoDetail> decide(Engine &engine, const QueuedInCurrentStream &queued);
Decisions<LayoutFault> decide(Engine &engine, const LayoutSeenTo &run);
Decisions<CaptureFault> decide(Engine &engine, const CapturedWell &captured);
Decisions<IgnoredStream> decide(Engine &engine, const StreamsPassedOn &passed);
Decisions<Unordered> decide(Engine &engine, const Ordered &ordered);

// kernel/
Decisions<Overrun> decide(Engine &engine, const InBounds &run);
Decisions<OneStep> decide(Engine &engine, const Aligned &run);
Decisions<OneStep> decide(Engine &engine, const AssertsHold &run);
Decisions<OneStep> decide(Engine &engine, const SharedGiven &run);
Decisions<OneStep> decide(Engine &engine, const IndexesTested &run);
Decisions<Overflow> decide(Engine &engine, const IndexesFit &run);
Decisions<Tail> decide(Engine &engine, const GridCovers &run);
Decisions<Tail> decide(Engine &engine, const TailGuarded &run);
Decisions<Tail> decide(Engine &engine, const EndGuarded &run);
Decisions<InclusiveGuard> decide(Engine &engine, const GuardExcludesCount &run);
Decision<MissingGuard> decide(Engine &engine, const WritesGuarded &run);
Decisions<Alias> decide(Engine &engine, const RestrictKept &run);
Decisions<Contrast> decide(Engine &engine, const GuardsAgree &run);
Decisions<Contrast> decide(Engine &engine, const AccessesAgree &run);
Decisions<OneStep> decide(Engine &engine, const OutputsFilled &run);
Decisions<UnsetUse> decide(Engine &engine, const LocalsSet &run);
Decisions<CollectiveFault> decide(Engine &engine, const CollectivesFit &run);

// threads/
Decisions<Race> decide(Engine &engine, const SharedRaceFree &run);
Decisions<Race> decide(Engine &engine, const GlobalRaceFree &run);
Decisions<Divergence> decide(Engine &engine, const BarriersUniform &run);
Decisions<WarpFault> decide(Engine &engine, const MasksMatch &run);
Decisions<UnwrittenRead> decide(Engine &engine, const SharedWritten &run);

// code/
Decision<NoDetail> decide(Engine &engine, const Cleared &cleared);
Decision<NoDetail> decide(Engine &engine, const Avoided &avoided);
Decision<NoDetail> decide(Engine &engine, const NoAssert &none);
Decision<NoDetail> decide(Engine &engine, const Dispensable &call);
Decisions<Leak> decide(Engine &engine, const MemberFreed &freed);
Decisions<StaleGraph> decide(Engine &engine, const NotInKeptGraph &kept);
Decision<UnsetMember> decide(Engine &engine, const MemberSet &set);
Decisions<NarrowUse> decide(Engine &engine, const TypesWideEnough &wide);
Decision<DeepStack> decide(Engine &engine, const RecursionFits &fits);
Decision<Frames::Arrays> decide(Engine &engine, const ArraysFit &fit);

} // namespace cudalint
