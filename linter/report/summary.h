#pragma once

#include "report/report.h"

#include <llvm/Support/raw_ostream.h>

namespace cudalint {

struct SummaryStyle {
  std::string currentFolder;
  bool verbose = false; ///< Shorten no list.
  bool countsFindings = true;
};

/// Says what was analysed, what was not and why, and how much was found.
void printSummary(const Report &report, const SummaryStyle &style, llvm::raw_ostream &out);

} // namespace cudalint
