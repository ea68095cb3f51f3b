#pragma once

#include "model/recipe.h"
#include "repro/situation.h"

namespace cudalint {

/// What a program prints that is built with `-fsanitize=signed-integer-overflow`.
inline constexpr llvm::StringLiteral hostOverflow = "runtime error: signed integer overflow";

Symptom symptomOf(llvm::StringRef rule, Situation &situation);

} // namespace cudalint
