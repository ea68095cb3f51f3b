#pragma once

#include "engine/obligations.h"
#include "model/finding.h"

namespace cudalint {

/// The failure behind a finding. It points into the traces, so it ends with them.
struct Evidence {
  Fails fails;
  Site site;
  Place place; ///< Where the finding stands.
};

/// Notes what may keep the fault from happening: an unused entry point, or an unusual witness.
void markUnlikely(Finding &finding, const Evidence &evidence, const Program &program);
/// Narrows an error's unused entry point to one instantiation. It asks other files for callers.
void markSpareInstantiation(Finding &finding, const Evidence &evidence, Program &program);

} // namespace cudalint
