#pragma once

#include "cli/baseline_file.h"
#include "cli/commands.h"
#include "cli/gpu_errors.h"
#include "project/run/lint.h"
#include "report/identity.h"

namespace cudalint {

/// What `--baseline`, `--diff` and `--error` leave out of a report.
class Filters {
public:
  /// Reads the baseline and lints the earlier revision, so that a mistake in either shows early.
  static llvm::Expected<Filters> prepare(const LintArguments &arguments,
                                         const LintRequest &request);

  void apply(Report &report, Sources &sources) const;

private:
  llvm::Error lintRevision(const std::string &revision, const LintRequest &request);
  void keepCauses(Report &report) const;

  BaselineFile baseline;
  std::vector<Identity> beforeChange;
  const GpuError *gpuError = nullptr;
};

} // namespace cudalint
