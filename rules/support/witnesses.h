// Whether a fault really happens, and what that takes. This decides between error and warning.
#pragma once

#include "analysis/analysis.h"

namespace cudalint {

struct Witness {
  Severity severity = Severity::Error; ///< An error takes only the values in the source.
  std::string with;                    ///< As in " with n = 1000"; empty for an error.
};

/// For a fault that takes the scenario's values of `inputs`, and perhaps the right data too.
Witness witnessOf(const Scenario &scenario, llvm::ArrayRef<Term> inputs, bool needsData = false);

/// Whether the program gets to `event` for some ordinary input.
bool isReached(Analysis &analysis, const Trace &trace, const Event &event);
/// The same for a use of memory; in a kernel, some thread must get to the access.
bool isUseReached(Analysis &analysis, const Trace &trace, const Use &use);

/// `event` is reached while `fault` holds. Only what `fault` adds to the event's own condition
/// counts as an input, and it must not rest on unknown values.
std::optional<Witness> witnessAt(Analysis &analysis, const Trace &trace, const Event &event,
                                 Term fault);
std::optional<Witness> witnessOfUse(Analysis &analysis, const Trace &trace, const Use &use,
                                    Term fault);

} // namespace cudalint
