#include "analysis/analysis.h"

#include "analysis/dead_code.h"
#include "analysis/eval/entry.h"
#include "analysis/eval/owners.h"

#include <llvm/ADT/SetVector.h>

#include <set>

namespace cudalint {
namespace {

/// What `main` loses on its way out, the end of the process gives back.
bool mayLeakOnFailure(const Trace &trace) {
  return !trace.entry->isMain() && !trace.isPartial && trace.mildChecks.ofAcquisitions > 0 &&
         (!trace.releases.empty() || !trace.handedOut.empty());
}

} // namespace

Analysis::Analysis(Program &program, Terms &terms, const Options &options)
    : program(program), terms(terms), options(options) {
  evaluateEntries();
  listRuns();
  Budget budget;
  for (const Trace &trace : evaluated) {
    if (!trace.launches.empty() && trace.mildChecks.ofWaits > 0)
      evaluateEntry({.function = trace.entry, .failing = Failing::Waits}, program, terms, budget,
                    withFaults.emplace_back());
    if (mayLeakOnFailure(trace))
      evaluateEntry({trace.entry, trace.hasHiddenCallers, Failing::Acquisitions}, program, terms,
                    budget, withFaults.emplace_back());
  }
}

Analysis::Analysis(const Analysis &callee, const Function &caller, const Function *kernel)
    : program(callee.program), terms(callee.terms), options(callee.options), callee(&callee) {
  llvm::DenseSet<const Function *> kernels;
  llvm::SetVector<const Trace *, std::vector<const Trace *>> callees;
  for (const Analysis *below = &callee; below; below = below->callee)
    for (const Run &run : below->runs())
      if (!kernel || run.launch.kernel == kernel) {
        kernels.insert(run.launch.kernel);
        callees.insert(&run.trace);
      }
  Slice slice(program, std::move(kernels), callees.takeVector());
  const auto evaluate = [&] {
    Budget budget = Budget::forCaller();
    evaluateEntry({.function = &caller, .slice = &slice}, program, terms, budget,
                  evaluated.emplace_back());
    listRuns();
  };
  evaluate();
  if (slice.takeInDetoursBefore(distinctRuns, terms)) {
    // Terms still point at its objects.
    superseded.swap(evaluated);
    evaluate();
  }
}

void Analysis::listRuns() {
  distinctRuns.clear();
  for (const Trace &trace : evaluated)
    for (const Launch &launch : trace.launches)
      if (launch.isDistinct)
        distinctRuns.push_back({trace, launch});
}

void Analysis::evaluateEntries() {
  Budget budget;
  llvm::DenseSet<const Function *> reached;
  llvm::DenseSet<const Function *> escaped; ///< Unseen code may call these with other arguments.
  std::set<Place> reachedKernels;
  const auto evaluate = [&](const Function &function, bool hasHiddenCallers) {
    if (!function.isKernel && budget.isOverdrawn()) {
      skipped.push_back(&function);
      return;
    }
    Trace &trace = evaluated.emplace_back();
    evaluateEntry({&function, hasHiddenCallers}, program, terms, budget, trace);
    for (const CallSite &site : trace.callSites)
      reached.insert(site.callee);
    escaped.insert_range(trace.escapedFunctions);
    for (const KernelRun &run : trace.runs)
      reachedKernels.insert(run.kernel->place);
  };
  const auto isHostCode = [&](const Function &function) {
    return function.origin == Function::Origin::User && function.hasBody && function.runsOnHost &&
           !function.runsOnDevice &&
           (program.usesCuda(&function) ||
            (function.copiesOrMoves() && destructorAfter(program, function)) ||
            (function.place.file == &module().files.front() && program.handsOnMemory(&function)));
  };
  for (const Function &function : module().functions)
    if (function.isMain() && function.hasBody)
      evaluate(function, false);
  for (const Function &function : module().functions)
    if (!reached.contains(&function) && !program.isReferenced(&function) && isHostCode(function))
      evaluate(function, false);
  reached.insert_range(casesNotTaken(program, reached));
  // What is left is called only from code that was not followed. Callers come before their callees.
  for (const Function &function : llvm::reverse(module().functions))
    if ((!reached.contains(&function) || escaped.contains(&function)) && !function.isDestructor &&
        isHostCode(function))
      evaluate(function, true);
  for (const Function &function : module().functions)
    if (function.isKernel && function.hasBody && !reachedKernels.contains(function.place))
      evaluate(function, program.isReferenced(&function));
}

} // namespace cudalint
