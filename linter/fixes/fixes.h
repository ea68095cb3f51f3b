// Each function gives nothing unless it can place its edits in plain source text, and the result
// will compile. Code that a macro's body supplies is never edited.
#pragma once

#include "engine/obligations.h"
#include "model/finding.h"

namespace cudalint {

std::optional<Fix> checkLaunchFix(const Analysis &analysis, const Launch &launch, bool alsoWaits);
/// For a status that a statement drops.
std::optional<Fix> checkCallFix(const Analysis &analysis, const Status &status);

/// Keeps the threads beyond a size that the kernel is given from its accesses.
std::optional<Fix> guardFix(Terms &terms, const Launch &launch);
/// Adds the guard too, if the kernel has none.
std::optional<Fix> roundUpFix(Terms &terms, const Launch &launch);
/// Widens the products that are added to it, and the other indexes of its statement, too.
std::optional<Fix> widenIndexFix(const KernelRun &run, const NarrowIndex &index,
                                 llvm::StringRef typeName);
/// The same, for a product of the host.
std::optional<Fix> widenSizeFix(const NarrowIndex &size, llvm::StringRef typeName);

std::optional<Fix> copyKindFix(const Transfer &transfer, llvm::StringRef said,
                               llvm::StringRef right);
/// For a count of elements where bytes are wanted.
std::optional<Fix> countBytesFix(const Transfer &transfer, const Type &element);
/// Makes a copy or a fill as large as `object`.
std::optional<Fix> copyWholeFix(Terms &terms, const Transfer &transfer, const Object &object);

/// Orders all of `races`, which have the same cause as `race`.
std::optional<Fix> barrierFix(const Race &race, llvm::ArrayRef<Race> races);
std::optional<Fix> nullPointerFix(const Release &release);

} // namespace cudalint
