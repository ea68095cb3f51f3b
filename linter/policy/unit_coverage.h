#pragma once

#include "engine/engine.h"
#include "policy/ledger.h"

namespace cudalint {

/// Sets what the ledger holds against every kernel and launch that the source's tokens show, so
/// that one which was never evaluated is not taken for checked.
UnitCoverage coverageOf(Engine &engine, const Ledger &ledger);

} // namespace cudalint
