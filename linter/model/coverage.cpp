#include "model/coverage.h"

#include <llvm/ADT/STLExtras.h>

#include <set>

namespace cudalint {
namespace {

using Context = LaunchCoverage::Context;
using Records = std::vector<const LaunchCoverage *>;
/// A unit may see more or less of a range, but its start is the same in all.
using Start = std::tuple<std::string, unsigned, unsigned>;

Start startOf(const Location &location) { return {location.path, location.line, location.column}; }

/// A launch of a kernel that its own unit could not find belongs to the only one of that name.
std::map<std::pair<Start, std::string>, Records> byKernel(llvm::ArrayRef<UnitCoverage> units) {
  std::map<std::string, std::set<Start>> definitions;
  for (const UnitCoverage &unit : units)
    for (const LaunchCoverage &record : unit.launches)
      if (record.context != Context::NoBody)
        definitions[record.name].insert(startOf(record.kernel));
  std::map<std::pair<Start, std::string>, Records> kernels;
  for (const UnitCoverage &unit : units)
    for (const LaunchCoverage &record : unit.launches) {
      const std::set<Start> &namesakes = definitions[record.name];
      const bool isAdopted = record.context == Context::NoBody && namesakes.size() == 1;
      kernels[{isAdopted ? *namesakes.begin() : startOf(record.kernel), record.name}].push_back(
          &record);
    }
  return kernels;
}

Records bestInformed(Records records) {
  std::map<Start, Context> best;
  for (const LaunchCoverage *record : records) {
    Context &known = best[startOf(record->launch)];
    known = std::max(known, record->context);
  }
  const bool isLaunched = llvm::any_of(
      records, [](const LaunchCoverage *record) { return record->context > Context::NoLaunch; });
  llvm::erase_if(records, [&](const LaunchCoverage *record) {
    return record->context == Context::NoLaunch ? isLaunched
                                                : record->context < best[startOf(record->launch)];
  });
  return records;
}

void sortDistinct(std::vector<Gap> &gaps) {
  const auto keyOf = [](const Gap &gap) {
    return std::tie(gap.location.path, gap.location.line, gap.reason, gap.message);
  };
  llvm::sort(gaps, [&](const Gap &a, const Gap &b) {
    return keyOf(a) != keyOf(b) ? keyOf(a) < keyOf(b) : a < b;
  });
  gaps.erase(llvm::unique(gaps, [&](const Gap &a, const Gap &b) { return keyOf(a) == keyOf(b); }),
             gaps.end());
}

std::vector<Limit> distinctLimits(llvm::ArrayRef<UnitCoverage> units) {
  std::vector<Limit> limits;
  for (const UnitCoverage &unit : units)
    llvm::append_range(limits, unit.limits);
  const auto keyOf = [](const Limit &limit) {
    return std::tie(limit.location, limit.launcher, limit.condition);
  };
  llvm::sort(limits, [&](const Limit &a, const Limit &b) {
    return keyOf(a) != keyOf(b) ? keyOf(a) < keyOf(b) : a.site < b.site;
  });
  limits.erase(
      llvm::unique(limits, [&](const Limit &a, const Limit &b) { return keyOf(a) == keyOf(b); }),
      limits.end());
  return limits;
}

KernelCoverage kernelOf(const Records &records) {
  const LaunchCoverage &best = **llvm::max_element(
      records, [](const auto *a, const auto *b) { return a->context < b->context; });
  KernelCoverage kernel{best.name, best.kernel.path.empty() ? best.launch : best.kernel};
  for (const LaunchCoverage *record : records)
    llvm::append_range(kernel.gaps, record->gaps);
  sortDistinct(kernel.gaps);
  if (kernel.gaps.empty())
    kernel.verdict = KernelVerdict::Checked;
  else if (llvm::any_of(records, std::mem_fn(&LaunchCoverage::hasAnswers)))
    kernel.verdict = KernelVerdict::Partly;
  return kernel;
}

} // namespace

const char *nameOf(KernelVerdict verdict) {
  return std::array{"checked", "partly", "unchecked"}[static_cast<size_t>(verdict)];
}

size_t Coverage::count(KernelVerdict verdict) const {
  return llvm::count_if(kernels,
                        [&](const KernelCoverage &kernel) { return kernel.verdict == verdict; });
}

Coverage mergeCoverage(llvm::ArrayRef<UnitCoverage> units) {
  Coverage total;
  std::map<Start, bool> launchHasKernel;
  // An access counts as checked only if it is in every launch.
  std::map<std::pair<MemoryKind, uint64_t>, llvm::StringRef> accesses;
  for (const auto &[kernel, all] : byKernel(units)) {
    const Records records = bestInformed(all);
    total.kernels.push_back(kernelOf(records));
    for (const LaunchCoverage *record : records) {
      if (record->context != Context::NoLaunch)
        launchHasKernel[startOf(record->launch)] |= record->context != Context::NoBody;
      for (const AccessSite &site : record->accesses)
        if (llvm::StringRef &reason = accesses[{site.kind, site.id}]; reason.empty())
          reason = site.reason;
    }
  }
  llvm::sort(total.kernels, [](const KernelCoverage &a, const KernelCoverage &b) {
    return std::tie(a.location, a.name) < std::tie(b.location, b.name);
  });
  total.launches = launchHasKernel.size();
  total.launchesWithKernel = llvm::count(llvm::make_second_range(launchHasKernel), true);
  for (const auto &[site, reason] : accesses) {
    AccessCounts &counts = total.accesses[static_cast<size_t>(site.first)];
    ++(reason.empty() ? counts.checked : counts.unchecked[reason.str()]);
  }
  for (const UnitCoverage &unit : units) {
    llvm::append_range(total.hostGaps, unit.hostGaps);
    for (const auto &[name, count] : unit.silences)
      total.silences[name] += count;
  }
  sortDistinct(total.hostGaps);
  total.limits = distinctLimits(units);
  return total;
}

} // namespace cudalint
