#include "project/run/lost_kernels.h"

namespace cudalint {
namespace {

bool isLost(const LaunchCoverage &record) {
  return llvm::any_of(record.gaps, [&](const Gap &gap) {
    return gap.reason == lostKernelName || (gap.reason == parseErrorName && !record.hasAnswers);
  });
}

} // namespace

std::vector<FileFailure> filesWithLostKernels(const std::map<std::string, UnitResult> &results,
                                              const Coverage &reported) {
  std::set<std::string> withLoss;
  std::set<std::string> withSurvivor;
  for (const auto &[path, result] : results) {
    const bool isOwnFault = result.outcome.errorCount > 0 && result.outcome.missingHeaders.empty();
    for (const LaunchCoverage &record : result.coverage.launches) {
      if (isLost(record) && isOwnFault)
        withLoss.insert(record.kernel.path);
      else if (!isLost(record) && record.context != LaunchCoverage::Context::NoBody)
        withSurvivor.insert(record.kernel.path);
    }
  }
  std::vector<FileFailure> failures;
  for (const KernelCoverage &kernel : reported.kernels)
    if (const std::string &path = kernel.location.path;
        withLoss.erase(path) && !withSurvivor.contains(path))
      failures.push_back(
          {path, "all of its kernels were lost to compile errors (--verbose shows them)"});
  return failures;
}

} // namespace cudalint
