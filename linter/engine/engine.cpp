#include "engine/engine.h"

#include "analysis/trace/events.h"
#include "engine/host/streams.h"
#include "engine/kernel/bounds.h"
#include "engine/threads/play.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/Support/SaveAndRestore.h>

namespace cudalint {
namespace {

template <typename Key, typename Value>
Value &remembered(std::map<Key, Value> &known, Key key, const auto &compute) {
  const auto found = known.find(key);
  return found != known.end() ? found->second : known.emplace(key, compute()).first->second;
}

/// Whether a caller goes through the entry point, but never gets this instantiation of the kernel.
bool takesOtherInstantiations(const Trace &caller, const Run &run) {
  const auto isOnTheWay = [&](Place place) {
    return anyActivation(run.launch,
                         [&](const CallSite &site) { return site.callee->extent.contains(place); });
  };
  return llvm::any_of(caller.launches,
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

Reason Engine::afford(std::type_index question, Place place, llvm::function_ref<void()> search) {
  constexpr int64_t workForPlace = 150'000;
  int64_t &spent = searchWork[{question, place}];
  if (spent > workForPlace)
    return Reason::SearchBudget;
  const llvm::SaveAndRestore ofThisQuestion(scenarios.shortfall, Reason::None);
  const int64_t before = scenarios.work() - charged;
  search();
  // What a question within this one has paid for is not paid twice.
  const int64_t own = scenarios.work() - charged - before;
  spent += own;
  charged += own;
  return scenarios.shortfall;
}

Answer Engine::solve(const Launch &launch, Term goal) {
  Answer answer = solver.solve(goal, launch.kernel->place);
  if (answer.isUnknown())
    scenarios.shortfall = Reason::HardCondition;
  return answer;
}

llvm::MutableArrayRef<FixedLaunch> Engine::samples(const Run &run) {
  std::vector<FixedLaunch> &known = remembered(fixedLaunches, &run.launch, [&] {
    std::vector<FixedLaunch> fixed;
    if (afford(typeid(FixedLaunch), run.launch.place,
               [&] { fixed = fixLaunch(scenarios, run.trace, run.launch); }) != Reason::None)
      undersampled.insert(&run.launch);
    return fixed;
  });
  if (undersampled.contains(&run.launch))
    scenarios.shortfall = Reason::SearchBudget;
  return known;
}

Unknown Engine::unreached(const Launch &launch) const {
  return {undersampled.contains(&launch) ? Reason::SearchBudget : Reason::UnreachedLaunch,
          launch.place};
}

const Decisions<Overrun> &Engine::bounds(const Run &run) {
  return remembered(boundsByLaunch, &run.launch, [&] { return checkBounds(*this, run); });
}

const Replayed &Engine::replayed(const Run &run) {
  return remembered(replays, &run.launch,
                    [&] { return play(*this, run, replaysByKernel[run.kernel().place]); });
}

const Decisions<Unordered> &Engine::order(const Trace &trace) {
  return remembered(orders, &trace, [&] { return checkOrder(*this, trace); });
}

bool Engine::areInputsFree(const Trace &trace) const {
  return trace.entry->isMain() || depth > 0 ||
         !(trace.hasHiddenCallers || analysis.program.areArgumentsChosen(trace.entry) ||
           (trace.entry->isKernel && analysis.program.isUsedElsewhere(trace.entry)));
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

Engine::Caller &Engine::callerOf(const Function &kernel, const Function &function) {
  // Most callers are asked about one or two kernels. The rest are evaluated once for all.
  constexpr size_t mostSingly = 4;
  CallersByKernel &known = callers[&function];
  const Function *only = known.size() < mostSingly || known.contains(&kernel) ? &kernel : nullptr;
  return *remembered(known, only, [&] { return std::make_shared<Caller>(*this, function, only); });
}

bool Engine::holdsForCallers(const Run &run, llvm::function_ref<bool(Engine &, const Run &)> test) {
  // Past this the finding stands, as it does when a caller cannot be followed.
  constexpr unsigned deepest = 2;
  if (depth == deepest || run.trace.entry->isMain() || run.launch.isSynthetic)
    return false;
  llvm::SmallSetVector<const Function *, 4> functions;
  for (const Function *caller : analysis.program.outsideCallersOf(run.trace.entry))
    functions.insert(analysis.program.aroundLambda(caller));
  if (functions.empty() || llvm::any_of(functions, [&](const Function *function) {
        return root.callersOverBudget.contains(function);
      }))
    return false;
  return llvm::all_of(functions, [&](const Function *function) {
    Caller &caller = callerOf(run.kernel(), *function);
    if (caller.analysis.traces().front().isPartial) {
      root.callersOverBudget.insert(function);
      return false;
    }
    const Trace &trace = caller.analysis.traces().front();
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
