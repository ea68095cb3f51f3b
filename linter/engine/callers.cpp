// What the callers of an entry point, in other files, say against a failure that takes its inputs.
#include "analysis/trace/events.h"
#include "engine/engine.h"

#include <llvm/ADT/SetVector.h>

namespace cudalint {
namespace {

/// Whether a caller goes through the entry point, but never gets this instantiation of the kernel.
bool takesOtherInstantiations(const Trace &caller, const Run &run) {
  const auto isOnTheWay = [&](Place place) {
    return anyActivation(run.launch,
                         [&](const CallSite &site) { return site.callee->extent.contains(place); });
  };
  return run.launch.kernel &&
         llvm::any_of(caller.launches,
                      [&](const Launch &other) {
                        return other.kernel && other.kernel->place == run.kernel().place &&
                               other.kernel != run.launch.kernel &&
                               anyActivation(other, [&](const CallSite &site) {
                                 return site.callee == run.trace.entry;
                               });
                      }) &&
         llvm::none_of(caller.unknowns, [&](const Unknown &unknown) {
           return unknown.reason == Reason::HostBudget && isOnTheWay(unknown.place);
         });
}

} // namespace

struct Engine::Caller {
  Caller(Engine &callee, const Function &function, const Function *kernel)
      : analysis(callee.analysis, function, kernel), engine(analysis, &callee) {}

  Analysis analysis;
  Engine engine;
};

bool Engine::areInputsFree(const Trace &trace) const {
  return trace.entry->isMain() || depth > 0 ||
         !(trace.hasHiddenCallers || analysis.program.areArgumentsChosen(trace.entry) ||
           (trace.entry->isKernel && analysis.program.isUsedElsewhere(trace.entry)));
}

Fails Engine::doubtedIfChosen(Fails fails, const Trace &trace, bool takesInputs) const {
  fails.under(Circumstance::CallersChoose, fails.isClear() && takesInputs && !areInputsFree(trace));
  return fails;
}

bool Engine::isNeverPassed(const Trace &trace, const Fails &fails) const {
  if (depth > 0 || trace.entry->isMain())
    return false;
  return llvm::any_of(fails.values, [&](const std::pair<Term, Int> &chosen) {
    const auto argument = llvm::find(trace.sources.arguments, chosen.first);
    if (argument == trace.sources.arguments.end() ||
        !llvm::is_contained(fails.inputs, chosen.first))
      return false;
    const std::optional<int64_t> most =
        analysis.program.mostPassedTo(trace.entry, argument - trace.sources.arguments.begin());
    return most && *most < chosen.second;
  });
}

Engine::Caller &Engine::callerOf(const Function *kernel, const Function &function) {
  // Most callers are asked about one or two kernels. The rest are evaluated once for all.
  constexpr size_t mostSingly = 4;
  CallersByKernel &known = callers[&function];
  const Function *only = known.size() < mostSingly || known.contains(kernel) ? kernel : nullptr;
  std::shared_ptr<Caller> &caller = known[only];
  if (!caller)
    caller = std::make_shared<Caller>(*this, function, only);
  return *caller;
}

std::vector<const Function *> Engine::callersToAsk(const Run &run) {
  // Past this the finding stands, as it does when a caller cannot be followed.
  constexpr unsigned deepest = 2;
  if (depth == deepest || run.trace.entry->isMain() || run.launch.isSynthetic)
    return {};
  llvm::SmallSetVector<const Function *, 4> functions;
  for (const Function *caller : analysis.program.outsideCallersOf(run.trace.entry))
    functions.insert(analysis.program.aroundLambda(caller));
  if (llvm::any_of(functions, [&](const Function *function) {
        return root.callersOverBudget.contains(function);
      }))
    return {};
  return {functions.begin(), functions.end()};
}

std::vector<Engine *> Engine::enginesThroughCalls(const Run &run) {
  constexpr size_t mostCalls = 8;
  std::vector<Engine *> engines;
  for (const Function *function : callersToAsk(run)) {
    const Trace &trace = callerOf(run.launch.kernel, *function).analysis.traces().front();
    if (trace.isPartial)
      return {};
    for (const Handover &handover : trace.handovers) {
      if (handover.callee != &run.trace)
        continue;
      if (engines.size() == mostCalls)
        return {};
      std::unique_ptr<Engine> &engine = throughCalls[&handover];
      if (!engine)
        engine = std::make_unique<Engine>(analysis, nullptr, OutsideCall{&trace, &handover});
      engines.push_back(engine.get());
    }
  }
  return engines;
}

bool Engine::canTake(const Run &run, const Fails &fails) {
  llvm::SmallVector<Term, 8> goals{run.launch.when};
  for (const auto &[input, value] : fails.values)
    if (llvm::is_contained(fails.inputs, input) && !input->isRealVariable())
      goals.push_back(terms.compare(Kind::Equals, input, value));
  return scenarios.find({&run.trace, run.launch.order, terms.all(goals)}, Sample::Round)
      .has_value();
}

bool Engine::holdsForCallers(const Run &run, llvm::function_ref<bool(Engine &, const Run &)> test) {
  const std::vector<const Function *> functions = callersToAsk(run);
  return !functions.empty() && llvm::all_of(functions, [&](const Function *function) {
    Caller &caller = callerOf(run.launch.kernel, *function);
    const Trace &trace = caller.analysis.traces().front();
    if (trace.isPartial) {
      root.callersOverBudget.insert(function);
      return false;
    }
    auto same = llvm::make_filter_range(trace.launches, [&](const Launch &other) {
      return other.place == run.launch.place && other.kernel == run.launch.kernel;
    });
    if (same.empty())
      return takesOtherInstantiations(trace, run);
    // Those whose kernel was not run again can still answer for their configuration.
    const bool hasRun = llvm::any_of(same, std::mem_fn(&Launch::isDistinct));
    return llvm::all_of(same, [&](const Launch &other) {
      return (hasRun && !other.isDistinct) || test(caller.engine, {trace, other});
    });
  });
}

} // namespace cudalint
