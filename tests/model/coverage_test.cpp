#include "model/coverage.h"
#include "support/sandbox.h"

namespace cudalint {
namespace {

using enum LaunchCoverage::Context;

LaunchCoverage launchAt(unsigned line, LaunchCoverage::Context context,
                        const std::string &reason = "") {
  LaunchCoverage record{.name = "k",
                        .kernel = {context == NoBody ? "/k.h" : "/k.cu", 1},
                        .launch = context == NoLaunch ? Location() : Location{"/main.cu", line},
                        .context = context,
                        .hasAnswers = context > NoLaunch};
  if (!reason.empty())
    record.gaps.push_back({{"/k.cu", 2}, reason});
  if (record.hasAnswers)
    record.accesses.push_back({1, MemoryKind::Shared, reason});
  return record;
}

/// Each record comes from a unit of its own.
Coverage merged(const std::vector<LaunchCoverage> &records) {
  std::vector<UnitCoverage> units;
  units.reserve(records.size());
  for (const LaunchCoverage &record : records)
    units.push_back({.launches = {record}, .silences = {{"quiet", 1}}});
  return mergeCoverage(units);
}

TEST(MergedCoverage, TheUnitThatKnewMostSpeaksForALaunch) {
  const Coverage coverage = merged({launchAt(0, NoLaunch, "a"), launchAt(5, NoBody, "b"),
                                    launchAt(5, Library, "c"), launchAt(5, Program)});
  ASSERT_EQ(coverage.kernels.size(), 1U);
  EXPECT_EQ(coverage.kernels[0].verdict, KernelVerdict::Checked);
  EXPECT_EQ(coverage.kernels[0].location.path, "/k.cu");
  EXPECT_EQ(coverage.launches, 1U);
  EXPECT_EQ(coverage.silences.at("quiet"), 4U);
}

TEST(MergedCoverage, OneLaunchWithAGapSpoilsTheKernelAndTheAccess) {
  const Coverage coverage =
      merged({launchAt(5, Program), launchAt(6, Library, "a"), launchAt(7, Library, "a")});
  ASSERT_EQ(coverage.kernels.size(), 1U);
  EXPECT_EQ(coverage.kernels[0].verdict, KernelVerdict::Partly);
  EXPECT_EQ(coverage.kernels[0].gaps.size(), 1U);
  const AccessCounts &shared = coverage.accesses[static_cast<size_t>(MemoryKind::Shared)];
  EXPECT_EQ(shared.checked, 0U);
  EXPECT_EQ(shared.unchecked.at("a"), 1U);
}

TEST(MergedCoverage, AKernelWithNoAnswerIsUnchecked) {
  const Coverage coverage = merged({launchAt(5, NoBody, "a")});
  EXPECT_EQ(coverage.count(KernelVerdict::Unchecked), 1U);
  EXPECT_EQ(coverage.launchesWithKernel, 0U);
}

} // namespace
} // namespace cudalint
