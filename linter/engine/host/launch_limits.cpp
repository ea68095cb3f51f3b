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

/// Whether a variable is the extent of some data, as opposed to a choice of how to launch.
bool isDataSize(Terms &terms, const Launch &launch, Term variable) {
  return (variable->type && variable->type->size == 8) ||
         llvm::any_of(launch.arguments, [&](Term argument) {
           return !argument->has(OnAddress) &&
                  llvm::is_contained(terms.hostVariables(argument), variable);
         });
}

/// Whether it takes a size many times the limit to pass that limit.
bool isDividedByTile(Term extent) {
  bool isDivided = false;
  forEachSubterm(extent, OnHost, [&](Term part) {
    isDivided |= part->kind == Kind::Quotient || part->kind == Kind::ShiftRight ||
                 part->kind == Kind::RealMath;
  });
  return isDivided;
}

/// Whether callers may well pass the inputs that break the limit.
bool isPlausible(Terms &terms, const Accepted &accepted, const Bound &bound) {
  const Launch &launch = accepted.event;
  const llvm::ArrayRef<Term> inputs = terms.hostVariables(bound.value);
  // A member's value was set by code that is not in sight, and a `dim3` is the caller's launch.
  const auto isChosenElsewhere = [&](Term variable) {
    return (accepted.trace.entry->isMethod && variable->kind == Kind::Opaque) ||
           variable->role == Role::HostCounter ||
           llvm::is_contained({".x", ".y", ".z"}, variable->name.take_back(2));
  };
  if (anyHas(inputs, OnHavoc | OnCarried) || llvm::any_of(inputs, isChosenElsewhere) ||
      (launch.kernel && launch.kernel->hasMadeUpArguments))
    return false;
  const bool areSizes =
      llvm::all_of(inputs, [&](Term variable) { return isDataSize(terms, launch, variable); });
  if (bound.limit == Limit::Grid)
    return !isDividedByTile(bound.value) && (areSizes || inputs.size() > 1);
  return bound.limit != Limit::SharedOptedIn && areSizes;
}

Fails refused(Engine &engine, const Accepted &accepted, Scenario &scenario, const Refusal &refusal,
              llvm::ArrayRef<Term> inputs) {
  const Launch &launch = accepted.event;
  Fails fails = failing(scenario, inputs);
  for (size_t axis = 0; axis < 3; ++axis) {
    fails.witness.grid[axis] = scenario.valueOf(launch.grid[axis]).value_or(0);
    fails.witness.block[axis] = scenario.valueOf(launch.block[axis]).value_or(0);
  }
  return fails.under(Circumstance::UnseenEffect,
                     (refusal.limit == Limit::Shared || refusal.limit == Limit::SharedAsSet) &&
                         mayOptInUnseen(engine.analysis.module(), accepted.trace, launch));
}

/// Code that was not followed may have tested the inputs.
bool mayBeCheckedUnseen(const Trace &trace, const Launch &launch) {
  return llvm::any_of(trace.unseenCalls, [&](const UnseenCall &call) {
    return call.order < launch.order && call.mayCheck && call.isNamedLikeCheck;
  });
}

/// A limit that an input can break, a plausible one first. A grid of 2^31 blocks takes no ordinary
/// input.
Decision<Refusal> withAnyInput(Engine &engine, const Accepted &accepted,
                               llvm::ArrayRef<Bound> bounds) {
  Terms &terms = engine.terms;
  const Trace &trace = accepted.trace;
  const Launch &launch = accepted.event;
  Verdict verdict = proved;
  for (const Bound &bound : bounds) {
    if (bound.value->isConstant() || bound.most >= INT32_MAX ||
        terms.given(terms.compare(Kind::AtMost, bound.value, bound.most), launch.when)->isTrue())
      continue;
    const Term isOver = terms.compare(Kind::AtLeast, bound.value, bound.most + 1);
    std::optional<Scenario> scenario = engine.scenarios.find(
        {&trace, launch.order, terms.both(launch.when, isOver), {bound.value}}, Sample::Round);
    if (std::holds_alternative<Holds>(verdict))
      verdict =
          scenario
              ? Verdict(Needs{Reason::UncheckedLimit, bound.name + " <= " + toString(bound.most)})
              : tried;
    // A program's own options are for its author to choose.
    if (!scenario || trace.entry->isMain() || !isPlausible(terms, accepted, bound) ||
        mayBeCheckedUnseen(trace, launch))
      continue;
    const Refusal refusal{bound.limit, bound.axis, scenario->valueOf(bound.value).value_or(0),
                          bound.most};
    const Variables inputs = scenario->inputsOf({bound.value});
    if (const Fails fails = refused(engine, accepted, *scenario, refusal, inputs);
        !inputs.empty() && fails.isClear() && engine.areInputsFree(trace))
      return {fails, refusal};
  }
  return {verdict};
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
    return withAnyInput(engine, accepted, bounds);
  std::optional<Decision<Refusal>> doubted;
  for (const Sample sample : {Sample::Source, Sample::Reversed}) {
    std::optional<Scenario> scenario = engine.scenarios.find(question, sample);
    if (!scenario)
      continue;
    for (const Refusal &refusal : refusalsIn(*scenario, launch, bounds)) {
      const Fails fails = refused(engine, accepted, *scenario, refusal, {});
      if (fails.isClear())
        return {fails, refusal};
      doubted = {fails, refusal};
    }
  }
  return doubted ? *doubted : withAnyInput(engine, accepted, bounds);
}

} // namespace cudalint
