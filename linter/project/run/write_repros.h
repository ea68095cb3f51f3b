#pragma once

#include "report/report.h"

#include <llvm/ADT/ArrayRef.h>

namespace cudalint {

/// What became of one finding.
struct ReproOutcome {
  const Finding *finding = nullptr;
  std::vector<std::string> written;
  std::vector<FileFailure> failures; ///< The files that could not be written.
  std::string obstacle;              ///< Why it has no repro.
};

/// Writes the files into `folder`, which is absolute. It replaces only those that it wrote itself.
std::vector<ReproOutcome> writeRepros(llvm::ArrayRef<Finding> findings, const std::string &folder);

} // namespace cudalint
