// Whether the runtime accepts a launch's configuration.
#include "analysis/limits.h"
#include "analysis/trace/events.h"
#include "analysis/trace/guards.h"
#include "analysis/trace/shared_bytes.h"
#include "engine/engine.h"
#include "engine/evidence.h"
#include "engine/host/empty_grids.h"
#include "engine/host/refusals.h"
#include "engine/host/shared_opt_in.h"
#include "engine/host/size_aliases.h"
#include "engine/solve/starting_values.h"
#include "engine/witnesses.h"

namespace cudalint {
namespace {

using Limit = Refusal::Limit;

/// One number of a launch, and the most that it may be.
struct Bound {
  Limit limit = Limit::Threads;
  size_t axis = 0;
  Term value = nullptr;
  Int most = 0;
  std::string name;
  Term applies = nullptr; ///< Null if it always does.
  Term allowed = nullptr; ///< A second limit that `applies` holds, and that the inputs decide.
};

/// More threads than any GPU holds at once: 2,048 on each of 256 multiprocessors.
constexpr Int mostResidentThreads = Int{2048} * 256;

Term threadsOf(Terms &terms, const Launch &launch) {
  return terms.multiply(launch.block[0], terms.multiply(launch.block[1], launch.block[2]));
}

bool syncsGrid(const Launch &launch) {
  return launch.run && llvm::any_of(launch.run->steps, [](const Step &step) {
           return step.kind == Step::Kind::GridBarrier && !step.when->has(OnHost | OnData);
         });
}

llvm::SmallVector<Bound, 8> boundsOf(Engine &engine, const Trace &trace, const Launch &launch) {
  Terms &terms = engine.terms;
  llvm::SmallVector<Bound, 8> bounds;
  for (size_t axis = 0; axis < 3; ++axis)
    bounds.push_back({Limit::Grid, axis, launch.grid[axis], mostBlocks[axis],
                      std::string("grid.") + "xyz"[axis]});
  bounds.push_back({Limit::BlockDepth, 2, launch.block[2], mostThreads[2], "block.z"});
  const Term threads = threadsOf(terms, launch);
  bounds.push_back({Limit::Threads, 0, threads, mostThreadsPerBlock, "the threads of a block"});
  if (launch.kernel && !launch.kernel->hasMadeUpArguments && launch.kernel->maxThreads > 0)
    bounds.push_back(
        {Limit::LaunchBounds, 0, threads, launch.kernel->maxThreads, "the threads of a block"});
  if (launch.isCooperative || (launch.mayBeCooperative() && syncsGrid(launch)))
    bounds.push_back(
        {Limit::Resident, 0,
         terms.multiply(
             terms.max(threads, terms.number(2 * lanesPerWarp)),
             terms.multiply(launch.grid[0], terms.multiply(launch.grid[1], launch.grid[2]))),
         mostResidentThreads, "the threads of the grid"});
  if (launch.sharedBytes->is(0))
    return bounds;
  const Term bytes = terms.add(launch.sharedBytes, staticSharedBytes(launch));
  const auto [hasOptedIn, allowed] = optInOf(terms, trace, launch);
  if (allowed >= sharedBytesWithoutOptIn && allowed < infinity)
    bounds.push_back(
        {Limit::SharedAsSet, 0, launch.sharedBytes, allowed, "the dynamic shared bytes"});
  if (const Term computed = computedOptInOf(terms, trace, launch))
    if (const Term isShort = terms.less(unwrapped(computed), unwrapped(launch.sharedBytes));
        !isShort->isFalse())
      bounds.push_back({Limit::SharedAsComputed, 0, launch.sharedBytes, sharedBytesWithoutOptIn,
                        "the dynamic shared bytes", isShort, computed});
  // To opt in to less than the default raises nothing.
  if (const Term isRaised = allowed < sharedBytesWithoutOptIn ? terms.truth(false) : hasOptedIn;
      !isRaised->isTrue())
    bounds.push_back({Limit::Shared, 0, bytes, sharedBytesWithoutOptIn, "the shared bytes",
                      terms.negate(isRaised)});
  bounds.push_back({Limit::SharedOptedIn, 0, bytes,
                    sharedBytesWithOptIn(engine.analysis.options.architecture),
                    "the shared bytes"});
  return bounds;
}

/// The limits that the source's own values break, in the order in which they are best told.
std::vector<Refusal> refusalsIn(Scenario &scenario, const Launch &launch,
                                llvm::ArrayRef<Bound> bounds) {
  const auto known = [&](Term term) {
    return scenario.inputsOf({term}).empty() ? scenario.valueOf(term) : std::nullopt;
  };
  std::vector<Refusal> refusals;
  for (size_t axis = 0; axis < 3; ++axis)
    if (const bool isGrid = known(launch.grid[axis]) == 0; isGrid || known(launch.block[axis]) == 0)
      refusals.push_back({isGrid ? Limit::EmptyGrid : Limit::EmptyBlock, axis});
  // An extent that is not known is at least 1.
  Int threads = 1;
  for (const Term extent : launch.block)
    threads *= known(extent).value_or(1);
  for (const Bound &bound : bounds) {
    const bool countsThreads = bound.limit == Limit::Threads || bound.limit == Limit::LaunchBounds;
    if (const Int value = countsThreads ? threads : known(bound.value).value_or(0);
        value > bound.most && (!bound.applies || known(bound.applies) == 1))
      refusals.push_back({bound.limit, bound.axis, value, bound.most});
  }
  for (const auto [axis, extent] : llvm::enumerate(launch.cluster))
    if (const Int blocks = known(launch.grid[axis]).value_or(0); extent > 0 && blocks % extent != 0)
      refusals.push_back({Limit::Cluster, axis, blocks, extent});
  if (!launch.mayBeCooperative() && syncsGrid(launch))
    refusals.push_back({Limit::NotCooperative});
  return refusals;
}

/// Whether callers may well pass the witness's inputs.
bool isPlausible(Terms &terms, const Accepted &accepted, const Bound &bound, Scenario &witness) {
  const Launch &launch = accepted.event;
  const Variables inputs = witness.inputsOf({bound.value});
  const bool areSizes = llvm::all_of(inputs, [&](Term variable) {
    // Shared memory is the sum or the largest of many parts, of which one has grown.
    constexpr Int small = 64;
    return !isSize(variable) || isDataSize(terms, launch, variable) ||
           (bound.limit == Limit::Shared && inputs.size() > 2 &&
            witness.valueOf(variable) <= small);
  });
  // A million rows of a tensor are ordinary, and an image that is a million high is not.
  const auto isOrdinary = [&](Term input) {
    return countsRows(accepted.trace, bound.value) ||
           witness.valueOf(input) <=
               powerOfTwo(llvm::is_contained(accepted.trace.rowCounts, input) ? 20 : 16) * 3 / 2;
  };
  if (llvm::any_of(inputs,
                   [&](Term input) { return witness.valueOf(input) > mostThatIsOrdinary(input); }))
    return false;
  bool shiftsOutOfInt = false;
  forEachSubterm(bound.value, OnHost, [&](Term part) {
    shiftsOutOfInt |= (part->kind == Kind::PowerOfTwo || part->kind == Kind::ShiftRight) &&
                      witness.valueOf(part->operands.back()) >= 31;
  });
  if (shiftsOutOfInt)
    return false;
  // A difference of two sizes that has gone below zero takes a pair that nobody passes.
  if (Range{0, mostBlocks[1]}.contains(UINT32_MAX - witness.valueOf(bound.value).value_or(0)) &&
      inputs.size() > 1)
    return false;
  if (bound.limit != Limit::Grid)
    return areSizes && (bound.limit != Limit::SharedOptedIn ||
                        (inputs.size() == 1 && optsInBlindly(accepted.trace, launch)));
  const auto picksData = [&](const Step &step) {
    return step.isAccess() && (!step.object || step.object->isGlobalMemory()) &&
           step.offset->has(onBlockAxis(bound.axis));
  };
  // Where each block along the axis has data of its own, the extent is a size, whatever its name.
  const bool isOfData =
      areSizes || inputs.size() > 1 || (launch.run && llvm::any_of(launch.run->steps, picksData));
  // A grid that spills from x into y is full only at more threads than any data has elements.
  const Int blocks =
      witness.valueOf(terms.multiply(launch.grid[0], launch.grid[bound.axis])).value_or(0);
  return llvm::all_of(inputs, isOrdinary) && isOfData && blocks < INT32_MAX;
}

/// Takes out of the witness the small inputs with which it fails however they are set.
void dropBystanders(Terms &terms, Fails &fails, const Scenario &scenario, Term failure) {
  constexpr Int small = 64;
  Scenario::Values least = scenario.values();
  Scenario::Values most = least;
  for (const Term input : fails.inputs) {
    const Int value = least.lookup(input);
    if (value > small || fails.witness.inputs.size() < 2 || (!isSize(input) && !isFlag(input)))
      continue;
    least[input] = isFlag(input) ? 0 : 1;
    most[input] = isFlag(input) ? 1 : 4 * small;
    if (Scenario(terms, least)(failure)->isTrue() && Scenario(terms, most)(failure)->isTrue())
      leaveUnnamed(fails.witness, input, value);
    else
      least[input] = most[input] = value;
  }
}

Decision<Refusal> staysWithin(Engine &engine, const Accepted &accepted, const Bound &bound) {
  Terms &terms = engine.terms;
  const Launch &launch = accepted.event;
  // A grid of 2^31 blocks takes no ordinary input.
  if (bound.value->isConstant() || bound.most >= INT32_MAX ||
      terms.given(terms.compare(Kind::AtMost, bound.value, bound.most), launch.when)->isTrue())
    return {proved};
  Question question{&accepted.trace, launch.order,
                    bound.applies ? terms.both(launch.when, bound.applies) : launch.when};
  // A block that is too large would be refused first.
  if (!llvm::is_contained({Limit::BlockDepth, Limit::Threads, Limit::LaunchBounds}, bound.limit))
    question.goal = terms.both(
        question.goal, terms.compare(Kind::AtMost, threadsOf(terms, launch), mostThreadsPerBlock));
  question.growing = bound.value;
  question.beyond = bound.most;
  std::optional<Scenario> scenario = engine.scenarios.find(question, Sample::Round);
  // It may take another branch to get there, or one value in a narrow range.
  if (!scenario)
    scenario = engine.scenarios.find(
        {&accepted.trace,
         launch.order,
         terms.both(question.goal, terms.compare(Kind::AtLeast, bound.value, bound.most + 1)),
         {bound.value}},
        Sample::Round);
  if (!scenario)
    return {tried};
  const Refusal refusal{bound.limit, bound.axis, scenario->valueOf(bound.value).value_or(0),
                        scenario->valueOf(bound.allowed).value_or(bound.most),
                        bound.limit == Limit::Grid && degreeOf(bound.value) > 1};
  const Variables inputs = scenario->inputsOf({bound.value});
  Fails fails = refusedForInputs(engine, accepted, *scenario, refusal, inputs,
                                 isPlausible(terms, accepted, bound, *scenario));
  fails.under(Circumstance::UnrelatedInputs, llvm::any_of(inputs, [&](Term input) {
                return isCappedByAlias(accepted.trace, launch, input,
                                       scenario->valueOf(input).value_or(0));
              }));
  dropBystanders(terms, fails, *scenario,
                 terms.both(terms.compare(Kind::AtLeast, bound.value, bound.most + 1),
                            bound.applies ? bound.applies : terms.truth(true)));
  return {fails.needing(atMost(bound.value, bound.most, bound.name)), refusal};
}

/// A grid that is computed from sizes is a whole number of clusters.
Decision<Refusal> fillsClusters(Engine &engine, const Accepted &accepted, size_t axis) {
  Terms &terms = engine.terms;
  const Launch &launch = accepted.event;
  const Term blocks = launch.grid[axis];
  const Int extent = launch.cluster[axis];
  const Term isRagged = terms.isNonZero(terms.remainder(blocks, terms.number(extent)));
  std::optional<Scenario> scenario = engine.scenarios.find(
      {&accepted.trace, launch.order, terms.both(launch.when, isRagged), {blocks}},
      Sample::Awkward);
  if (!scenario)
    return {tried};
  const Refusal refusal{Limit::Cluster, axis, scenario->valueOf(blocks).value_or(0), extent};
  const Variables inputs = scenario->inputsOf({blocks});
  return {refusedForInputs(engine, accepted, *scenario, refusal, inputs, true)
              .needing(std::string("grid.") + "xyz"[axis] + " % " + toString(extent) + " == 0"),
          refusal};
}

/// The last iteration of such a loop is no value of the source's own.
bool isInLoopOverInput(Terms &terms, Scenario &scenario, const Launch &launch) {
  const auto isCounter = [](Term variable) { return variable->role == Role::HostCounter; };
  return llvm::any_of(conjuncts(launch.when), [&](Term test) {
    return llvm::any_of(terms.hostVariables(test), isCounter) && !scenario.inputsOf({test}).empty();
  });
}

Decisions<Refusal> withAnyInput(Engine &engine, const Accepted &accepted,
                                llvm::ArrayRef<Bound> bounds) {
  Decisions<Refusal> decisions;
  if (accepted.event.hasUnknownAttributes)
    decisions.push_back({Unknown{Reason::UnknownValue, accepted.event.place}});
  for (const Bound &bound : bounds)
    decisions.push_back(staysWithin(engine, accepted, bound));
  for (size_t axis = 0; axis < 3; ++axis) {
    decisions.push_back(hasBlocks(engine, accepted, axis));
    if (accepted.event.cluster[axis] > 1)
      decisions.push_back(fillsClusters(engine, accepted, axis));
  }
  return decisions;
}

} // namespace

Decisions<Refusal> decide(Engine &engine, const Accepted &accepted) {
  Terms &terms = engine.terms;
  const Trace &trace = accepted.trace;
  const Launch &launch = accepted.event;
  const auto bounds = boundsOf(engine, trace, launch);
  Question question{&trace, launch.order, launch.when, {launch.sharedBytes}};
  llvm::append_range(question.subjects, llvm::concat<const Term>(launch.grid, launch.block));
  // Where the source's own values settle the matter, there is no need to find a way here.
  const auto isChosen = [&](Term part) {
    return llvm::any_of(terms.hostVariables(part), [](Term variable) {
      return variable->role == Role::ArgumentCount || variable->role == Role::HostCounter;
    });
  };
  Scenario none(terms, {});
  if (llvm::none_of(question.subjects, isChosen) && refusalsIn(none, launch, bounds).empty())
    return withAnyInput(engine, accepted, bounds);
  std::optional<Decision<Refusal>> doubted;
  for (const Sample sample : {Sample::Source, Sample::Reversed}) {
    std::optional<Scenario> scenario = engine.scenarios.find(question, sample);
    if (!scenario || (sample == Sample::Reversed && isInLoopOverInput(terms, *scenario, launch)))
      continue;
    for (const Refusal &refusal : refusalsIn(*scenario, launch, bounds)) {
      const Fails fails = refused(engine, accepted, *scenario, refusal, {});
      if (fails.isClear())
        return {{fails, refusal}};
      doubted = {fails, refusal};
    }
  }
  return doubted ? Decisions<Refusal>{*doubted} : withAnyInput(engine, accepted, bounds);
}

} // namespace cudalint
