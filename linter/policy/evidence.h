#pragma once

#include "engine/obligations.h"

namespace cudalint {

/// The failure behind a finding. It points into the traces, so it ends with them.
struct Evidence {
  Fails fails;
  Site site;
  Place place; ///< Where the finding stands.
};

} // namespace cudalint
