// Files that open with the same `#include`s, as generated instantiations do. One
// worker reads those headers, and a copy of it goes on with each file.
#pragma once

#include "project/unit/check_unit.h"

namespace cudalint {

struct Siblings {
  FileIds files;
  std::vector<std::string> opening; ///< Empty for a file that is on its own.
};

/// Every file is in one group. A group stands where its first file did, and is small enough to
/// keep `parallel` workers busy.
std::vector<Siblings> groupSiblings(const Project &project, const FileIds &files,
                                    unsigned parallel);

Job checkingJob(const Project &project, const Siblings &siblings, Dump dump);
/// One for each file.
std::vector<llvm::Expected<UnitResult>> readUnitResults(const Siblings &siblings,
                                                        llvm::Expected<std::string> jobOutcome);

} // namespace cudalint
