#include "analysis/analysis.h"

#include "analysis/eval/evaluator.h"
#include "model/walk.h"

#include <set>

namespace cudalint {

Analysis::Analysis(const Module &module, const Options &options, Neighbours &neighbours)
    : settings(options), facts(module, neighbours) {
  evaluateEntries();
}

void Analysis::evaluateEntries() {
  Budget budget;
  llvm::DenseSet<const Function *> reached;
  std::set<Place> reachedKernels;
  const auto evaluate = [&](const Function &entry, bool hasHiddenCallers) {
    if (budget.isOverdrawn()) {
      ++counts.gaps["too much code to follow"];
      return;
    }
    Evaluator evaluator(facts, factory, evaluated.emplace_back(), counts, budget,
                        /*waitsMayFail=*/false);
    evaluator.evaluateEntry(&entry, hasHiddenCallers);
    evaluated.back().hasHiddenCallers = hasHiddenCallers;
    reached.insert_range(evaluator.reachedFunctions());
    for (const KernelRun &run : evaluated.back().runs)
      reachedKernels.insert(run.kernel->place);
  };
  const auto isHostCode = [&](const Function &function) {
    return function.origin == Function::Origin::User && function.hasBody && function.runsOnHost &&
           !function.runsOnDevice && !reached.contains(&function) &&
           (function.isMain() || facts.usesCuda(&function) ||
            (function.place.file == &module().files.front() && facts.handsOnMemory(&function)));
  };
  for (const Function &function : module().functions)
    if (function.isMain() && function.hasBody)
      evaluate(function, false);
  for (const Function &function : module().functions)
    if (isHostCode(function) && !facts.isReferenced(&function))
      evaluate(function, false);
  // What is left is called only from code that was not followed. Callers come before their callees.
  for (const Function &function : llvm::reverse(module().functions))
    if (isHostCode(function) && !function.isDestructor)
      evaluate(function, true);
  for (const Function &function : module().functions)
    if (function.isKernel && function.hasBody && !reachedKernels.contains(function.place))
      evaluate(function, facts.isReferenced(&function));
}

const std::deque<Trace> &Analysis::faultTraces() {
  if (withFaults)
    return *withFaults;
  withFaults.emplace();
  Coverage ignored;
  Budget allowed;
  for (const Trace &trace : evaluated)
    if (!trace.launches.empty() && trace.mildChecksOfWaits > 0)
      Evaluator(facts, factory, withFaults->emplace_back(), ignored, allowed, /*waitsMayFail=*/true)
          .evaluateEntry(trace.entry, false);
  return *withFaults;
}

void Analysis::forEachRun(llvm::function_ref<void(const Trace &, const Launch &)> visit) const {
  for (const Trace &trace : evaluated)
    for (const Launch &launch : trace.launches)
      if (launch.isWorthChecking)
        visit(trace, launch);
}

llvm::MutableArrayRef<FixedLaunch> Analysis::trials(const Trace &trace, const Launch &launch) {
  const auto [slot, isNew] = fixedLaunches.try_emplace(&launch);
  if (isNew && launch.run)
    slot->second = fixLaunch(factory, trace, launch);
  return slot->second;
}

llvm::ArrayRef<Overrun> Analysis::overruns() {
  if (!foundOverruns)
    foundOverruns = findOverruns(*this, counts);
  return *foundOverruns;
}

void Analysis::isolate(llvm::function_ref<void()> task) {
  // Every run needs the overruns, for its coverage, so all that follows may start from their
  // searches.
  if (sharedSearches.empty()) {
    std::ignore = overruns();
    for (const Trace &trace : evaluated)
      sharedSearches.push_back(trace.searches);
  }
  std::vector<SearchHistory> held = sharedSearches;
  const auto swapSearches = [&] {
    for (auto [trace, searches] : llvm::zip_equal(evaluated, held))
      std::swap(trace.searches, searches);
  };
  swapSearches();
  task();
  swapSearches();
}

const ThreadFaults &Analysis::threadFaults() {
  if (!foundThreadFaults)
    isolate([&] { foundThreadFaults = findThreadFaults(*this); });
  return *foundThreadFaults;
}

llvm::ArrayRef<Unordered> Analysis::unordered() {
  if (!foundUnordered)
    isolate([&] {
      foundUnordered.emplace();
      for (const Trace &trace : evaluated)
        llvm::move(findUnordered(*this, trace), std::back_inserter(*foundUnordered));
    });
  return *foundUnordered;
}

std::optional<std::pair<FixedLaunch *, Answer>>
Analysis::reach(const Trace &trace, const Launch &launch, const Step &step, bool forSomeData) {
  for (FixedLaunch &fixed : trials(trace, launch)) {
    const Term when = fixed(step.when);
    if (Answer answer = threadSolver.solve(forSomeData ? withDataTests(factory, when, true)
                                                       : asEvidence(factory, when)))
      return std::pair(&fixed, std::move(answer));
  }
  return std::nullopt;
}

bool Analysis::mayReach(const Trace &trace, const Launch &launch, const Step &step) {
  return trials(trace, launch).empty() || reach(trace, launch, step, /*forSomeData=*/true);
}

Coverage Analysis::coverage() {
  std::ignore = overruns();
  Coverage result = counts;
  std::set<Place> kernels;
  std::map<Place, bool> launches;
  for (const Function &function : module().functions) {
    if (function.isKernel && function.hasBody)
      kernels.insert(function.place);
    forEachNode(function.body, [&](const Node &node) {
      if (node.op != Op::Launch)
        return;
      const Function *kernel = underConversions(node[0]).function;
      launches[node.place] |= kernel && (kernel->isOmitted || facts.definitionOf(kernel));
    });
  }
  // A launch through a pointer gets its kernel only when it is evaluated.
  for (const Trace &trace : evaluated)
    for (const Launch &launch : trace.launches)
      if (!launch.isImagined && (launch.returnsStatus || launches.contains(launch.place)))
        launches[launch.place] |=
            launch.kernel && (launch.kernel->hasBody || launch.kernel->isOmitted);
  result.kernels = static_cast<unsigned>(kernels.size());
  result.launches = static_cast<unsigned>(launches.size());
  result.launchesWithKernel =
      static_cast<unsigned>(llvm::count(llvm::make_second_range(launches), true));
  return result;
}

} // namespace cudalint
