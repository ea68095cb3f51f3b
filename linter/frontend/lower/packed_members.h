#pragma once

#include "model/module.h"

namespace cudalint {

/// Gives each access to a member of a packed record a type that needs no more alignment than the
/// record has, since the compiler splits such an access. New types go into `module`.
void relaxPackedAccesses(Node &node, Module &module);

} // namespace cudalint
