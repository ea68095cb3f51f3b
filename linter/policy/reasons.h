// How each reason for an unknown is told to the user.
#pragma once

#include "engine/verdict.h"
#include "model/coverage.h"

namespace cudalint {

struct ReasonText {
  Reason reason;
  llvm::StringLiteral name;    ///< Scripts rely on it.
  llvm::StringLiteral message; ///< `{0}` is the unknown's subject.
  llvm::StringLiteral advice;
};

llvm::ArrayRef<ReasonText> allReasons();

Gap gapOf(const Unknown &unknown);
Gap gapOf(const Needs &needs, Place place);

} // namespace cudalint
