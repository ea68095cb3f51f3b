// A launcher's contract: the limits on its inputs that it has and does not check.
#pragma once

#include "model/coverage.h"

#include <llvm/Support/raw_ostream.h>

namespace cudalint {

struct Contract {
  std::string launcher;
  Location location;         ///< Of the launcher's name.
  std::vector<Limit> limits; ///< In the order of their sites. Never empty.
};

/// Sorted by place. A limit that another at the same site implies is left out.
std::vector<Contract> contractsOf(const Coverage &coverage);

/// No line has the form of a diagnostic.
void printContracts(llvm::ArrayRef<Contract> contracts, llvm::StringRef currentFolder,
                    llvm::raw_ostream &out);

/// As in "Found 3 unchecked limits in 2 launchers".
std::string contractCounts(llvm::ArrayRef<Contract> contracts);

} // namespace cudalint
