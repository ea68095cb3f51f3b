#include "engine/host/refusals.h"

#include "analysis/trace/events.h"
#include "engine/evidence.h"
#include "engine/host/shared_opt_in.h"
#include "engine/solve/starting_values.h"
#include "engine/witnesses.h"

namespace cudalint {
namespace {

/// Whether the value of an input is up to the launcher's callers.
bool isCallersSize(const Accepted &accepted, Term variable) {
  // A `dim3` is the caller's launch.
  return variable->role == Role::Input && !isOwnMember(accepted.trace, variable) &&
         !isExtentOfDim3(variable);
}

/// Code that was not followed may have tested the inputs.
bool mayBeCheckedUnseen(Terms &terms, const Trace &trace, const Launch &launch,
                        llvm::ArrayRef<Term> inputs) {
  const auto holdsInput = [&](Term term) {
    return llvm::any_of(inputs, [&](Term input) { return mentions(term, input); });
  };
  const auto mayHoldInput = [&](Term number) { return number->has(OnHavoc) || holdsInput(number); };
  return llvm::any_of(trace.unseenCalls, [&](const UnseenCall &call) {
    return call.order < launch.order && call.mayCheck && call.isNamedLikeCheck &&
           (call.mayTestRecord || llvm::any_of(call.numbers, mayHoldInput) ||
            holdsInput(terms.given(call.when, launch.when))) &&
           mayBothHappen(terms, call, launch);
  });
}

/// Whether the launch is made only where `inputs` pass a comparison with a number that is not known
/// at all, such as a limit that a missing library reports.
bool isComparedWithUnknown(Terms &terms, const Launch &launch, llvm::ArrayRef<Term> inputs) {
  const auto isWhollyUnknown = [&](Term variable) {
    return variable->has(OnHavoc) && variable->range.high >= INT32_MAX &&
           !llvm::is_contained(inputs, variable);
  };
  const auto comparesThem = [&](Term test) {
    bool isCompared = false;
    forEachSubterm(test, OnHavoc, [&](Term part) {
      isCompared |= part->isInequality() && isSubset(inputs, terms.hostVariables(part)) &&
                    llvm::any_of(terms.hostVariables(part), isWhollyUnknown);
    });
    return isCompared;
  };
  // A cache that is filled if it is empty or too small lets any size through the first time.
  return llvm::any_of(conjuncts(launch.when),
                      [&](Term test) { return llvm::all_of(alternativesOf(test), comparesThem); });
}

} // namespace

Fails refused(Engine &engine, const Accepted &accepted, Scenario &scenario, const Refusal &refusal,
              llvm::ArrayRef<Term> inputs) {
  const Launch &launch = accepted.event;
  Fails fails = failing(scenario, inputs);
  for (size_t axis = 0; axis < 3; ++axis) {
    fails.witness.grid[axis] = scenario.valueOf(launch.grid[axis]).value_or(0);
    fails.witness.block[axis] = scenario.valueOf(launch.block[axis]).value_or(0);
  }
  return fails.under(
      Circumstance::UnseenEffect,
      (refusal.limit == Refusal::Limit::Shared || refusal.limit == Refusal::Limit::SharedAsSet) &&
          mayOptInUnseen(engine.analysis, accepted.trace, launch));
}

Fails refusedForInputs(Engine &engine, const Accepted &accepted, Scenario &scenario,
                       const Refusal &refusal, llvm::ArrayRef<Term> inputs, bool isMeant) {
  Fails fails = refused(engine, accepted, scenario, refusal, inputs);
  const Trace &trace = accepted.trace;
  const Launch &launch = accepted.event;
  const bool isFree = llvm::all_of(inputs, [&](Term input) {
    return isCallersSize(accepted, input) || llvm::is_contained(trace.loadedCounts, input);
  });
  // A program's own options are for its author to choose.
  fails.under(Circumstance::TakesInput)
      .under(Circumstance::SeldomMeant, !isMeant || !isFree || trace.entry->isMain())
      .under(Circumstance::UnknownValue, inputs.empty() ||
                                             (!isFree && anyHas(inputs, OnHavoc | OnCarried)) ||
                                             isComparedWithUnknown(engine.terms, launch, inputs))
      .under(Circumstance::MadeUpArguments, launch.kernel && launch.kernel->hasMadeUpArguments)
      .under(Circumstance::UnseenEffect, mayBeCheckedUnseen(engine.terms, trace, launch, inputs));
  return engine.doubtedIfChosen(fails, trace);
}

} // namespace cudalint
