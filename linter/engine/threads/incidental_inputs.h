#pragma once

#include "engine/engine.h"

namespace cudalint {

/// Takes an input out of a witness if the same threads fail in the same way with a smaller and with
/// a larger value of it. `play` yields what a replay finds, or nothing once its budget is spent.
void dropIncidentalInputs(Terms &terms, const Launch &launch, Replayed &found,
                          llvm::function_ref<Replayed(FixedLaunch &)> play);

} // namespace cudalint
