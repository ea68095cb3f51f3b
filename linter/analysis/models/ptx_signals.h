// The PTX instructions by which threads wait for each other, and for work that no thread does.
#pragma once

#include "analysis/machine/machine.h"
#include "analysis/models/ptx_syntax.h"

namespace cudalint {

/// An instruction with the values of its operands.
struct PtxCall : PtxInstruction {
  Machine &machine;
  Place place;
  llvm::SmallVector<Term, 4> values; ///< Null where one is not known.

  Term operator[](size_t index) const { return index < values.size() ? values[index] : nullptr; }
  Term address(size_t index) const;
  /// A test of a phase is taken for the wait that a loop around it makes of it.
  bool awaitsPhase() const { return has("try_wait") || has("test_wait"); }
};

/// Returns false, and does nothing, for any other instruction, or where an operand that decides is
/// not known.
bool runPtxSignal(const PtxCall &call);

} // namespace cudalint
