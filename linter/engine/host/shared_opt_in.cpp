#include "engine/host/shared_opt_in.h"

#include "analysis/trace/events.h"
#include "engine/solve/scenario.h"

namespace cudalint {
namespace {

bool isFor(const OptIn &optIn, const Launch &launch) {
  return !optIn.kernel || !launch.kernel || optIn.kernel->linkName == launch.kernel->linkName;
}

} // namespace

std::pair<Term, Int> optInOf(Terms &terms, const Trace &trace, const Launch &launch) {
  std::pair<Term, Int> found{terms.truth(false), 0};
  for (const OptIn &optIn : trace.sharedOptIns)
    if (isFor(optIn, launch) && !terms.both(optIn.when, launch.when)->isFalse()) {
      // A flag that says "once" is unknown, and so is what an earlier call did.
      const Term when = terms.given(optIn.when, launch.when);
      const bool isByInputs =
          !when->has(OnHavoc | OnCarried) && !isInLaterIteration(terms, {.when = when}) &&
          isSubset(terms.hostVariables(when), terms.hostVariables(launch.sharedBytes));
      found = {terms.either(found.first, isByInputs ? when : terms.truth(true)),
               std::max(found.second, optIn.fixedBytes().value_or(infinity))};
    }
  return found;
}

Term computedOptInOf(Terms &terms, const Trace &trace, const Launch &launch) {
  Term bytes = nullptr;
  for (const OptIn &optIn : trace.sharedOptIns)
    if (isFor(optIn, launch)) {
      if (!optIn.kernel || !optIn.bytes || (bytes && bytes != optIn.bytes))
        return nullptr;
      bytes = optIn.bytes;
    }
  return bytes && bytes->has(OnHost) && !bytes->has(OnHavoc | OnCarried) &&
                 terms.hostVariables(bytes) == terms.hostVariables(launch.sharedBytes)
             ? bytes
             : nullptr;
}

bool optsInBlindly(const Trace &trace, const Launch &launch) {
  return llvm::any_of(trace.sharedOptIns,
                      [&](const OptIn &made) {
                        return made.kernel == launch.kernel && !made.fixedBytes();
                      }) &&
         llvm::none_of(trace.statuses, [](const Status &status) {
           return status.isRead && status.function->name.ends_with("FuncSetAttribute");
         });
}

bool mayOptInUnseen(const Analysis &analysis, const Trace &trace, const Launch &launch) {
  const auto namesAttribute = [](const Function &function) {
    return function.name == "cudaFuncSetAttribute";
  };
  const auto optsIn = [&](const Trace &other) {
    return llvm::any_of(other.sharedOptIns, [&](const OptIn &optIn) {
      return isFor(optIn, launch) || optIn.kernel->place == launch.kernel->place;
    });
  };
  const auto mayOptIn = [&](const Trace &other) {
    return other.isPartial || other.entry->hasErrors || optsIn(other);
  };
  // Arguments that did not compile may select the very instance of a template that opted in.
  if ((launch.stack ? launch.stack->callee : trace.entry)->hasErrors && optsIn(trace) &&
      llvm::none_of(trace.sharedOptIns, [&](const OptIn &optIn) { return isFor(optIn, launch); }))
    return true;
  // Another entry point may have done it, unless this one sees to it itself.
  const bool mayBeDoneBefore =
      (trace.isPartial || (!trace.entry->isMain() && !optsIn(trace))) &&
      llvm::any_of(analysis.module().functions, namesAttribute) &&
      (!analysis.skippedEntries().empty() || llvm::any_of(analysis.traces(), mayOptIn));
  return mayBeDoneBefore || llvm::any_of(trace.unseenCalls, [&](const UnseenCall &call) {
           return call.mayNameKernels && call.order < launch.order &&
                  (trace.entry->isMain() || !launch.kernel || launch.kernel->isExported) &&
                  !optsIn(trace);
         });
}

} // namespace cudalint
