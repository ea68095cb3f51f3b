#pragma once

#include "model/module.h"

namespace cudalint {

/// Whether the compiler knows every index of a function's array, once it has inlined calls and
/// unrolled loops. It then takes the array apart into registers.
bool hasOnlyConstantIndices(const Function &function, const Variable &array);

} // namespace cudalint
