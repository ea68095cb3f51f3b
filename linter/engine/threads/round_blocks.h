#pragma once

#include "engine/engine.h"

namespace cudalint {

/// An awkward size may make a block that no caller asks for. Gives a race in such a block the
/// witness of one with whole warps, if it shows there too. `play` is as for `dropIncidentalInputs`.
void preferRoundBlocks(Terms &terms, const Run &run, Replayed &found,
                       llvm::function_ref<Replayed(FixedLaunch &)> play);

} // namespace cudalint
