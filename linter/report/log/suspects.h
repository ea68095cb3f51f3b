// Which findings can explain a log.
#pragma once

#include "report/log/log_clues.h"
#include "report/report.h"
#include "report/sources.h"

namespace cudalint {

/// The findings that fit the clues, the likeliest first, each with a note that says how. `rules`
/// find the causes of the log's error, the likeliest first; without an error there are none.
std::vector<Finding> rankSuspects(llvm::ArrayRef<Finding> findings, const LogClues &clues,
                                  llvm::ArrayRef<llvm::StringRef> rules, Sources &sources);

/// The kernels that the log points at, by their name, a line in them or their operator.
std::vector<KernelCoverage> suspectKernels(const Coverage &coverage, const LogClues &clues,
                                           Sources &sources);

} // namespace cudalint
