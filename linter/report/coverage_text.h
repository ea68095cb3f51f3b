// Coverage in words, the same in every format.
#pragma once

#include "report/report.h"

#include <llvm/Support/raw_ostream.h>

namespace cudalint {

/// Stands where a finding has its rule. It is no rule, so no comment or level applies to it.
inline constexpr llvm::StringLiteral uncheckedKernelId = "unchecked-kernel";

/// As in "Kernels: 3 checked, 1 partly checked, 0 unchecked".
std::string kernelCounts(const Coverage &coverage);

/// As in "unknown-size: the size of 'a' is unknown; pass it from a caller". Not yet printable.
std::string describe(const Gap &gap);

/// A kernel that is not fully checked, for a format that shows findings. Each gap is a note.
Finding asFinding(const KernelCoverage &kernel);

/// Lists those of `kernels` that are not fully checked. No line has the form of a diagnostic.
void printKernelGaps(llvm::ArrayRef<KernelCoverage> kernels, llvm::StringRef currentFolder,
                     llvm::raw_ostream &out);
void printHostGaps(llvm::ArrayRef<Gap> gaps, llvm::StringRef currentFolder, llvm::raw_ostream &out);

/// Says why `--fail-on-unchecked` fails the run, and what the filters excused.
void printGate(const Gate &gate, llvm::raw_ostream &out);

} // namespace cudalint
