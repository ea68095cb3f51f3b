#include "policy/unit_coverage.h"

#include "model/walk.h"
#include "policy/reasons.h"
#include "policy/unread_code.h"
#include "policy/wording.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/Support/xxhash.h>

namespace cudalint {
namespace {

using Context = LaunchCoverage::Context;

/// A launch's `<<<` is where its tokens and its node agree.
Place keyOf(Place launch) {
  const size_t chevrons = launch ? launch.text().find("<<<") : llvm::StringRef::npos;
  launch.begin += chevrons == llvm::StringRef::npos ? 0 : chevrons;
  launch.end = launch.begin;
  return launch;
}

/// A launch in a macro has the whole use for its chevrons, and one argument for its start.
bool isAmong(Place chevrons, const std::set<Place> &keys) {
  const auto next = keys.lower_bound(keyOf(chevrons));
  return next != keys.end() && chevrons.contains(*next);
}

/// Keeps one gap of a kind: the first place is enough to say what is missing.
void addGap(std::vector<Gap> &gaps, Gap gap) {
  if (llvm::none_of(gaps, [&](const Gap &other) {
        return other.reason == gap.reason && other.message == gap.message;
      }))
    gaps.push_back(std::move(gap));
}

MemoryKind kindOf(const Step &step) {
  const Space space = step.object ? step.object->space : Space::Unknown;
  return space == Space::Shared  ? MemoryKind::Shared
         : space == Space::Local ? MemoryKind::Local
                                 : MemoryKind::Global;
}

/// Whether errors left anything of the kernel to ask about.
bool hasSurvived(const Run &run) {
  return !run.kernel().hasErrors ||
         anyNode(run.kernel().body, [](const Node &node) { return node.op == Op::Coordinate; }) ||
         llvm::any_of(run.steps(),
                      [](const Step &step) { return step.kind != Step::Kind::Unresolved; });
}

class Census {
public:
  Census(Engine &engine, const Ledger &ledger)
      : engine(engine), analysis(engine.analysis), ledger(ledger) {
    llvm::copy_if(analysis.module().skippedRegions, std::back_inserter(forNewerGpus),
                  isForNewerGpus);
  }

  UnitCoverage take() {
    UnitCoverage coverage{.hostGaps = ledger.hostGaps(), .silences = ledger.silences()};
    for (const Trace &trace : analysis.traces()) {
      for (const Launch &launch : trace.launches)
        addLaunch({trace, launch});
      for (const Unknown &unknown : trace.unknowns)
        coverage.hostGaps.push_back(gapOf(unknown));
      for (const CallSite &site : trace.callSites)
        followed.insert(site.callee);
      if (trace.isPartial)
        addCutOff(*trace.entry);
    }
    for (const Trace &trace : analysis.faultTraces())
      if (trace.isPartial)
        coverage.hostGaps.push_back(
            gapOf({Reason::HostBudget, trace.entry->place, trace.entry->name}));
    for (const Function *entry : analysis.skippedEntries()) {
      coverage.hostGaps.push_back(gapOf({Reason::HostBudget, entry->place, entry->name}));
      addCutOff(*entry);
    }
    addUnevaluatedLaunches();
    addUnevaluatedKernels();
    addUnreadKernels();
    for (auto &[key, record] : records) {
      for (const auto &[site, reason] : record.accesses)
        record.coverage.accesses.push_back(
            {llvm::xxh3_64bits(
                 text("{0}:{1}:{2}", site.first.file->path, site.first.begin, site.first.end)),
             site.second, reason == Reason::None ? "" : gapOf({reason}).reason});
      coverage.launches.push_back(std::move(record.coverage));
    }
    return coverage;
  }

private:
  struct Record {
    LaunchCoverage coverage;
    std::map<std::pair<Place, MemoryKind>, Reason> accesses;

    void add(const Unknown &unknown) { addGap(coverage.gaps, gapOf(unknown)); }
  };

  /// A kernel that is not known stands at its launch.
  Record &recordOf(const std::string &name, Place kernel, Place launch, Context context) {
    launch = keyOf(launch);
    const auto [slot, isNew] = records.try_emplace({kernel, launch, name});
    LaunchCoverage &record = slot->second.coverage;
    if (isNew)
      record = {name, (kernel ? kernel : launch).locate(), launch ? launch.locate() : Location(),
                context};
    record.context = std::max(record.context, context);
    return slot->second;
  }

  Record &recordOf(const Function *kernel, Place launch, Context context) {
    if (!kernel)
      return recordOf("(unknown)", {}, launch, Context::NoBody);
    const bool isDefined = kernel->hasBody || kernel->isOmitted || isSighted(*kernel);
    return recordOf(kernel->name, kernel->place, launch, isDefined ? context : Context::NoBody);
  }

  bool isSighted(const Function &kernel) const {
    return llvm::any_of(analysis.module().kernelsSighted, [&](const Sighting &definition) {
      return definition.kernel == kernel.name && definition.place.contains(kernel.place);
    });
  }

  static bool isLibrarys(const Function *kernel, Place launch) {
    return !launch || (kernel && kernel->origin != Function::Origin::User);
  }

  void addLaunch(const Run &run) {
    const Launch &launch = run.launch;
    if (isLibrarys(launch.kernel, launch.place))
      return;
    evaluated.insert(launch.place);
    const Context context = launch.isSynthetic          ? Context::NoLaunch
                            : run.trace.entry->isMain() ? Context::Program
                                                        : Context::Library;
    Record &record = recordOf(launch.kernel, launch.isSynthetic ? Place() : launch.place, context);
    if (!launch.run)
      return record.add({whyNotRun(launch), launch.place});
    if (launch.isDistinct)
      addAccesses(record, run);
    if (launch.isSynthetic)
      record.add({Reason::NoLaunch, launch.place});
    for (const Gap &gap : ledger.gapsOf(launch))
      addGap(record.coverage.gaps, gap);
    if (!launch.isDistinct)
      return;
    record.coverage.hasAnswers |= !engine.samples(run).empty() && hasSurvived(run);
    addLostKnowledge(record, run);
    addUnreadBranches(record, run);
  }

  Reason whyNotRun(const Launch &launch) const {
    if (!launch.kernel)
      return Reason::MissingKernel;
    if (launch.kernel->isOmitted && !launch.kernel->hasBody)
      return Reason::InstantiationBudget;
    if (!launch.kernel->hasBody)
      return isSighted(*launch.kernel) ? Reason::LostKernel : Reason::MissingKernel;
    return launch.arguments.size() == launch.kernel->parameters.size() ? Reason::LaunchBudget
                                                                       : Reason::LostLaunch;
  }

  void addAccesses(Record &record, const Run &run) {
    for (const Decision<Overrun> &decision : engine.bounds(run)) {
      if (!decision.place)
        continue;
      const MemoryKind kind = kindOf(*decision.fault.step);
      const Reason reason = openReason(decision.verdict);
      if (Reason &known = record.accesses[{decision.place, kind}]; known == Reason::None)
        known = reason;
      record.coverage.hasAnswers |= reason == Reason::None && kind != MemoryKind::Local;
    }
  }

  static void addLostKnowledge(Record &record, const Run &run) {
    const std::vector<Unknown> &unknowns = run.launch.run->unknowns;
    for (const Unknown &unknown : unknowns)
      record.add(unknown);
    llvm::SmallPtrSet<const Object *, 8> escaped;
    bool isExplained = !unknowns.empty();
    for (const Step &step : run.steps()) {
      if (step.kind == Step::Kind::Unresolved && !std::exchange(isExplained, true))
        record.add({Reason::UnmodelledCode, step.place});
      if (step.object && step.object->size && step.object->isEscapedOnHost &&
          step.object->escapeOrder < run.launch.order && escaped.insert(step.object).second)
        record.add({Reason::EscapedBuffer, run.launch.place, nameOf(*step.object)});
    }
  }

  void addUnreadBranches(Record &record, const Run &run) const {
    for (const Place region : forNewerGpus)
      if (run.kernel().extent.contains(region) ||
          llvm::any_of(analysis.program.reachableFrom(&run.kernel()),
                       [&](const Function *called) { return called->extent.contains(region); }))
        record.add({Reason::UnreadCode, region, directiveOf(region)});
  }

  /// One that has a namesake in the code that was read is a variant for another build.
  void addUnreadKernels() {
    const Module &module = analysis.module();
    for (const Place region : module.skippedRegions)
      for (const Sighting &kernel : kernelsIn(region))
        if (llvm::none_of(module.kernelsSighted,
                          [&](const Sighting &read) { return read.kernel == kernel.kernel; }))
          recordOf(kernel.kernel, kernel.place, {}, Context::NoLaunch)
              .add({Reason::UnreadCode, region, directiveOf(region)});
  }

  void forEachLaunchIn(const Function &function,
                       llvm::function_ref<void(const Function *kernel, Place)> visit) {
    for (const Node *launch : analysis.program.launchesIn(&function))
      if (const Function *kernel = underConversions((*launch)[0]).function;
          !isLibrarys(kernel, launch->place))
        visit(kernel, launch->place);
  }

  /// Any launch that the entry point leads to may come after the place where its trace stops.
  void addCutOff(const Function &entry) {
    for (const Function *function : analysis.program.reachableFrom(&entry))
      forEachLaunchIn(*function, [&](const Function *kernel, Place place) {
        evaluated.insert(place);
        recordOf(kernel, place, entry.isMain() ? Context::Program : Context::Library)
            .add({Reason::HostBudget, entry.place, entry.name});
      });
  }

  void addUnevaluatedLaunches() {
    std::set<Place> lowered;
    for (const Function &function : analysis.module().functions)
      forEachLaunchIn(function, [&](const Function *kernel, Place place) {
        lowered.insert(keyOf(place));
        // In host code that was followed, a launch that was not met is dead.
        const bool isInKernel = !function.runsOnHost;
        if (!evaluated.contains(place) && (isInKernel || !followed.contains(&function)))
          recordOf(kernel, place, Context::Library)
              .add({isInKernel ? Reason::LaunchFromKernel : Reason::UnreachedLaunch, place});
      });
    for (const Sighting &launch : analysis.module().launchesSighted)
      if (!isAmong(launch.place, lowered))
        addLostLaunch(launch);
  }

  /// One in an instantiation that was read whole is in a branch that `if constexpr` discards.
  void addLostLaunch(const Sighting &launch) {
    const auto &functions = analysis.module().functions;
    const auto holder = llvm::find_if(functions, [&](const Function &function) {
      return function.hasBody && function.extent.contains(launch.place);
    });
    const bool isUnused = launch.isInTemplate && holder == functions.end();
    if ((holder != functions.end() && launch.isInTemplate && !holder->hasErrors) ||
        isLibrarysName(launch.kernel))
      return;
    const auto isNamesake = [&](const Sighting &kernel) { return kernel.kernel == launch.kernel; };
    const auto &kernels = analysis.module().kernelsSighted;
    const auto kernel = llvm::find_if(kernels, isNamesake);
    // Any unit that has the launch in its tree knows more.
    recordOf(launch.kernel.empty() ? "(unknown)" : launch.kernel,
             kernel == kernels.end() ? Place() : kernel->place, launch.place, Context::NoBody)
        .add({isUnused ? Reason::NotInstantiated : Reason::LostLaunch, launch.place});
  }

  bool isLibrarysName(llvm::StringRef name) const {
    return llvm::any_of(analysis.module().functions, [&](const Function &function) {
      return function.isKernel && function.origin != Function::Origin::User &&
             function.name == name;
    });
  }

  void addUnevaluatedKernels() {
    std::set<std::tuple<const SourceFile *, uint32_t, std::string>> recorded;
    for (const auto &[key, record] : records)
      if (const auto &[place, launch, name] = key; record.coverage.context != Context::NoBody)
        recorded.emplace(place.file, place.begin, name);
    for (const Sighting &kernel : analysis.module().kernelsSighted)
      if (!recorded.contains({kernel.place.file, kernel.place.begin, kernel.kernel}))
        recordOf(kernel.kernel, kernel.place, {}, Context::NoLaunch)
            .add(
                {kernel.isInTemplate ? Reason::NotInstantiated : Reason::LostKernel, kernel.place});
  }

  Engine &engine;
  const Analysis &analysis;
  const Ledger &ledger;
  std::map<std::tuple<Place, Place, std::string>, Record> records;
  std::vector<Place> forNewerGpus;
  std::set<Place> evaluated;
  llvm::DenseSet<const Function *> followed;
};

} // namespace

UnitCoverage coverageOf(Engine &engine, const Ledger &ledger) {
  UnitCoverage coverage = Census(engine, ledger).take();
  coverage.limits = ledger.limits();
  return coverage;
}

} // namespace cudalint
