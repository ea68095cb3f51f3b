#pragma once

#include "model/module.h"

#include <algorithm>
#include <map>

namespace cudalint {

/// Counted in evaluated nodes, never in time, so that results are the same on every machine. What a
/// spent budget leaves out is recorded as unknown.
class Budget {
public:
  static constexpr int64_t forLaunch = 120'000;
  /// Host code that has taken this much with no launch seldom comes to one.
  int64_t untilFirstLaunch = 400'000;

  /// A caller in another file is evaluated anew for each file that it calls into, so it gets less.
  static Budget forCaller() {
    Budget budget;
    budget.host /= 6;
    budget.untilFirstLaunch /= 6;
    return budget;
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
};

} // namespace cudalint
