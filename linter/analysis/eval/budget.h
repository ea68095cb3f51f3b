#pragma once

#include "model/module.h"

#include <algorithm>
#include <map>
#include <optional>
#include <set>

namespace cudalint {

/// Counted in evaluated nodes, never in time, so that results are the same on every machine. What a
/// spent budget leaves out is recorded as unknown.
class Budget {
public:
  static constexpr int64_t forLaunch = 120'000;
  /// Host code that has taken this much with no launch seldom comes to one.
  static constexpr int64_t untilFirstLaunch = 400'000;

  /// A caller in another file is evaluated anew for each file that it calls into. So it gets less,
  /// and only the kernels that it is asked about are run.
  static Budget forCaller(std::set<const Function *> kernels) {
    Budget budget;
    budget.host /= 6;
    budget.onlyKernels = std::move(kernels);
    return budget;
  }
  bool covers(const Function *kernel) const {
    return !onlyKernels || onlyKernels->contains(kernel);
  }

  /// An entry point's host code gets half of what is left, so that later ones are not starved.
  int64_t forEntry() const { return std::max<int64_t>(host / 2, 10'000); }
  /// Once that is spent, small entry points still run, but not without end.
  bool isOverdrawn() const { return host < -500'000; }
  void chargeHost(int64_t nodes) { host -= nodes; }

  /// Each launch that is unlike the earlier ones runs its kernel again, while that kernel's own
  /// allowance lasts: thousands of times if it is small.
  bool affordsAnotherRun(Place kernel) { return spentOnKernel[kernel] < forKernel; }
  void chargeRun(Place kernel, int64_t nodes) { spentOnKernel[kernel] += nodes + perRun; }

private:
  static constexpr int64_t forKernel = 250'000;
  static constexpr int64_t perRun = 100;

  int64_t host = 3'000'000;
  std::map<Place, int64_t> spentOnKernel;
  std::optional<std::set<const Function *>> onlyKernels;
};

} // namespace cudalint
