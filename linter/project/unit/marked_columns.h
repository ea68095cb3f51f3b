#pragma once

#include "project/unit/check_unit.h"

namespace cudalint {

/// The parser counts a byte order mark among the first line's columns, and the user does not.
void discountByteOrderMarks(const Module &module, UnitResult &result);

} // namespace cudalint
