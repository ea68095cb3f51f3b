#pragma once

#include "report/known/identity.h"
#include "report/report.h"

#include <llvm/Support/Error.h>

namespace cudalint {

struct BaselineFile {
  std::string root; ///< The folder at which its paths start.
  std::vector<Identity> entries;
};

llvm::Expected<BaselineFile> readBaseline(const std::string &path, llvm::StringRef currentFolder);

/// Records the findings, and the kernels that fail the gate.
llvm::Error writeBaseline(const std::string &path, const Report &report, Sources &sources,
                          llvm::StringRef currentFolder);

} // namespace cudalint
