#pragma once

#include "project/settings/configuration.h"
#include "report/report.h"

namespace cudalint {

/// What `--fail-on-unchecked`, or that setting, holds against a run on the user's `paths`. A kernel
/// goes by the settings of the file in which it stands.
Gate gateOf(const Report &report, llvm::ArrayRef<std::string> paths, llvm::StringRef currentFolder,
            Configuration &configuration);

} // namespace cudalint
