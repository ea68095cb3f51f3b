#pragma once

#include "engine/engine.h"

namespace cudalint {

/// Whether two uses of one object that nothing orders keep to different bytes of it.
Verdict staysApart(Engine &engine, const Trace &trace, const Use &earlier, const Use &later);

} // namespace cudalint
