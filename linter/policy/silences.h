// The one table that says what a failure's circumstances mean for the user.
#pragma once

#include "engine/verdict.h"

namespace cudalint {

enum class Treatment : uint8_t {
  Warning, ///< It is reported, but not as an error.
  Strict,  ///< A silence that `--strict` lifts, to a warning.
  Doubt,   ///< A silence that leaves the question open, so the kernel is not fully checked.
  Excuse,  ///< A silence that counts as an answer.
};

struct Ruling {
  Circumstance circumstance;
  Treatment treatment;
  llvm::StringLiteral name;     ///< As `--statistics` and the manual spell it.
  Reason reason = Reason::None; ///< What `--coverage` says, if it leaves a question open.
};

/// In the order of `Circumstance`.
llvm::ArrayRef<Ruling> allRulings();
inline const Ruling &rulingOn(Circumstance circumstance) {
  return allRulings()[static_cast<size_t>(circumstance)];
}

} // namespace cudalint
