#pragma once

#include "model/coverage.h"

#include <llvm/Support/raw_ostream.h>

namespace cudalint {

/// Counts the accesses that were and were not checked in each kind of memory, the gaps and the
/// silences.
void printStatistics(const Coverage &coverage, llvm::raw_ostream &out);

} // namespace cudalint
