#include "project/run/gate.h"

#include "project/files/paths.h"

#include <llvm/Support/FileSystem.h>

namespace cudalint {

Gate gateOf(const Report &report, llvm::ArrayRef<std::string> paths, llvm::StringRef currentFolder,
            Configuration &configuration) {
  Gate gate;
  for (const KernelCoverage &kernel : report.coverage.kernels)
    if (kernel.verdict != KernelVerdict::Checked &&
        configuration.settingsFor(kernel.location.path).failsOnUnchecked)
      gate.kernels.push_back(kernel);
  const auto isGated = [&](const std::string &given) {
    const std::string path = canonicalPath(currentFolder, given);
    // A folder goes by the settings of a file in it.
    const bool isFolder = llvm::sys::fs::is_directory(path);
    return configuration.settingsFor(isFolder ? joinPath(path, ".cu") : path).failsOnUnchecked;
  };
  gate.lacksFiles = report.filesChecked() == 0 && llvm::any_of(paths, isGated);
  return gate;
}

} // namespace cudalint
