#pragma once

#include "project/unit/check_unit.h"

namespace cudalint {

/// The files in which compile errors left no kernel to check, with no missing header to blame. A
/// file is spared if any unit could read one of its kernels.
std::vector<FileFailure> filesWithLostKernels(const std::map<std::string, UnitResult> &results,
                                              const Coverage &reported);

} // namespace cudalint
