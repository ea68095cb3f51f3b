#pragma once

#include "analysis/machine/machine.h"

namespace cudalint {

/// Does what an `Op::Assembly` does, by the PTX manual. `operands` are the values of its own.
/// Returns whether the thread ends there.
bool runPtx(Machine &machine, const Node &statement, llvm::ArrayRef<Term> operands);

/// The thread starts a copy of `bytes` to shared memory. A null source is one that may not be read.
void copyAsync(Machine &machine, Term target, Term source, uint64_t bytes, Place place,
               bool isAligned = true);

} // namespace cudalint
