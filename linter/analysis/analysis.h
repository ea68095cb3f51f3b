#pragma once

#include "analysis/options.h"
#include "analysis/pointers.h"
#include "analysis/program.h"
#include "analysis/query/overruns.h"
#include "analysis/query/streams.h"
#include "analysis/threads/faults.h"
#include "model/finding.h"
#include <map>

namespace cudalint {

/// One module, evaluated once. Rules read its traces and ask it questions; answers that several
/// rules need are worked out when first asked for.
class Analysis {
public:
  Analysis(const Module &module, const Options &options, Neighbours &neighbours);

  const Module &module() const { return facts.module(); }
  const Options &options() const { return settings; }
  Program &program() { return facts; }
  Terms &terms() { return factory; }
  Solver &solver() { return threadSolver; }

  /// One for each entry point.
  const std::deque<Trace> &traces() const { return evaluated; }
  /// The host code again, with waits that may report a kernel's fault.
  const std::deque<Trace> &faultTraces();
  /// Visits each launch that has a run and may teach something new of it.
  void forEachRun(llvm::function_ref<void(const Trace &, const Launch &)> visit) const;

  llvm::MutableArrayRef<FixedLaunch> trials(const Trace &trace, const Launch &launch);
  llvm::ArrayRef<Overrun> overruns();
  const ThreadFaults &threadFaults();
  llvm::ArrayRef<Unordered> unordered();
  /// The first thread that takes `step`, under the first trial in which one does.
  std::optional<std::pair<FixedLaunch *, Answer>> reach(const Trace &trace, const Launch &launch,
                                                        const Step &step, bool forSomeData);
  /// Whether a thread takes `step` for some data, or nothing speaks against it.
  bool mayReach(const Trace &trace, const Launch &launch, const Step &step);

  /// Whether a witness may choose the entry point's inputs: no caller in the project fixes them.
  bool areInputsFree(const Trace &trace) {
    return trace.entry->isMain() ||
           !(trace.hasHiddenCallers || facts.areArgumentsChosen(trace.entry));
  }

  /// Leaves the searches as they were before `task`, so that no rule's findings depend on which
  /// other rules run.
  void isolate(llvm::function_ref<void()> task);

  Coverage coverage();

private:
  void evaluateEntries();

  const Options &settings;
  Program facts;
  Terms factory;
  Solver threadSolver;

  Coverage counts;
  std::deque<Trace> evaluated;
  std::vector<SearchHistory> sharedSearches; ///< Of each trace, once the overruns are known.
  std::optional<std::deque<Trace>> withFaults;
  std::map<const Launch *, std::vector<FixedLaunch>> fixedLaunches;
  std::optional<std::vector<Overrun>> foundOverruns;
  std::optional<ThreadFaults> foundThreadFaults;
  std::optional<std::vector<Unordered>> foundUnordered;
};

} // namespace cudalint
