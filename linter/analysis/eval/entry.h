#pragma once

#include "analysis/eval/budget.h"
#include "analysis/eval/slice.h"
#include "analysis/program.h"
#include "analysis/terms/terms.h"
#include "analysis/trace/trace.h"

namespace cudalint {

struct Entry {
  /// A host function, or a kernel, which then gets a launch of unknown shape.
  const Function *function = nullptr;
  /// Callers that are not followed exist, so the parameters are unknown and not free to choose.
  bool hasHiddenCallers = false;
  Failing failing = Failing::Nothing;
  Slice *slice = nullptr; ///< Null if all of it matters.
};

void evaluateEntry(const Entry &entry, Program &program, Terms &terms, Budget &budget,
                   Trace &trace);

} // namespace cudalint
