// Whether the runtime accepts a launch's configuration.
#include "analysis/limits.h"
#include "engine/engine.h"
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
};

Int staticSharedBytes(const Launch &launch) {
  Int bytes = 0;
  llvm::SmallPtrSet<const Object *, 8> seen;
  if (launch.run)
    for (const Step &step : launch.run->steps)
      if (step.object && step.object->space == Space::Shared &&
          step.object != launch.run->dynamicShared && seen.insert(step.object).second)
        bytes += step.object->type->size;
  return bytes;
}

/// Nothing if the kernel has not opted in.
std::optional<Int> optedInBytes(const Trace &trace, const Launch &launch) {
  std::optional<Int> most;
  for (const auto &[kernel, bytes] : trace.sharedOptIns)
    if (!kernel || !launch.kernel || kernel->linkName == launch.kernel->linkName)
      most = std::max(most.value_or(0), bytes);
  return most;
}

bool mayOptInUnseen(const Module &module, const Trace &trace, const Launch &launch) {
  const auto namesAttribute = [](const Function &function) {
    return function.name == "cudaFuncSetAttribute";
  };
  // Code that runs before a library's entry point may have done it.
  return ((!trace.entry->isMain() || trace.isPartial) &&
          llvm::any_of(module.functions, namesAttribute)) ||
         llvm::any_of(trace.unseenCalls, [&](const UnseenCall &call) {
           return call.mayNameKernels && call.order < launch.order;
         });
}

llvm::SmallVector<Bound, 8> boundsOf(Engine &engine, const Trace &trace, const Launch &launch) {
  Terms &terms = engine.terms;
  llvm::SmallVector<Bound, 8> bounds;
  for (size_t axis = 0; axis < 3; ++axis)
    bounds.push_back({Limit::Grid, axis, launch.grid[axis], mostBlocks[axis],
                      std::string("grid.") + "xyz"[axis]});
  bounds.push_back({Limit::BlockDepth, 2, launch.block[2], mostThreads[2], "block.z"});
  const Term threads =
      terms.multiply(launch.block[0], terms.multiply(launch.block[1], launch.block[2]));
  bounds.push_back({Limit::Threads, 0, threads, mostThreadsPerBlock, "the threads of a block"});
  if (launch.kernel && !launch.kernel->hasMadeUpArguments && launch.kernel->maxThreads > 0)
    bounds.push_back(
        {Limit::LaunchBounds, 0, threads, launch.kernel->maxThreads, "the threads of a block"});
  if (launch.sharedBytes->is(0))
    return bounds;
  const Term bytes = terms.add(launch.sharedBytes, staticSharedBytes(launch));
  const std::optional<Int> allowed = optedInBytes(trace, launch);
  if (allowed && *allowed >= sharedBytesWithoutOptIn && *allowed < infinity)
    bounds.push_back(
        {Limit::SharedAsSet, 0, launch.sharedBytes, *allowed, "the dynamic shared bytes"});
  if (!allowed)
    bounds.push_back({Limit::Shared, 0, bytes, sharedBytesWithoutOptIn, "the shared bytes"});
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
        value > bound.most)
      refusals.push_back({bound.limit, bound.axis, value, bound.most});
  }
  return refusals;
}

/// The first limit that an input can break. A grid of 2^31 blocks takes no ordinary input.
Verdict withAnyInput(Engine &engine, const Accepted &accepted, llvm::ArrayRef<Bound> bounds) {
  Terms &terms = engine.terms;
  const Launch &launch = accepted.event;
  Verdict verdict = proved;
  for (const Bound &bound : bounds) {
    if (bound.value->isConstant())
      continue;
    verdict = tried;
    if (bound.most < INT32_MAX &&
        engine.scenarios.find(
            {&accepted.trace, launch.order,
             terms.both(launch.when, terms.compare(Kind::AtLeast, bound.value, bound.most + 1))},
            Sample::Round))
      return Needs{Reason::UncheckedLimit, bound.name + " <= " + toString(bound.most)};
  }
  return verdict;
}

} // namespace

Decision<Refusal> decide(Engine &engine, const Accepted &accepted) {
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
    return {withAnyInput(engine, accepted, bounds)};
  std::optional<Decision<Refusal>> doubted;
  for (const Sample sample : {Sample::Source, Sample::Reversed}) {
    std::optional<Scenario> scenario = engine.scenarios.find(question, sample);
    if (!scenario)
      continue;
    for (const Refusal &refusal : refusalsIn(*scenario, launch, bounds)) {
      Fails fails;
      for (size_t axis = 0; axis < 3; ++axis) {
        fails.witness.grid[axis] = scenario->valueOf(launch.grid[axis]).value_or(0);
        fails.witness.block[axis] = scenario->valueOf(launch.block[axis]).value_or(0);
      }
      fails.under(Circumstance::UnseenEffect,
                  (refusal.limit == Limit::Shared || refusal.limit == Limit::SharedAsSet) &&
                      mayOptInUnseen(engine.analysis.module(), trace, launch));
      if (fails.isClear())
        return {fails, refusal};
      doubted = {fails, refusal};
    }
  }
  return doubted ? *doubted : Decision<Refusal>{withAnyInput(engine, accepted, bounds)};
}

} // namespace cudalint
