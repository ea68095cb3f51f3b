#pragma once

#include "repro/threads.h"

namespace cudalint {

struct ChosenData {
  Patterns patterns; ///< The other buffers hold zeros.
  /// False if no data was found with which an index wraps, or a trusted tensor is used at all.
  bool leadsToFault = true;
};

/// What the caller's buffers must hold for a thread to get to the fault.
ChosenData chooseData(Situation &situation);

} // namespace cudalint
