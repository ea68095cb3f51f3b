#pragma once

#include "engine/engine.h"

namespace cudalint {

/// Goes by the tokens, so that a helper, a macro or code that `#if` left out counts too.
bool mayGiveBack(llvm::StringRef text, llvm::StringRef member);
bool callsDestroyer(Program &program, const Function &function);
/// Where a function gives the member a new value while it may still hold an old one.
Decisions<Leak> leaksByOverwriting(Program &program, const OwnedMember &member);
/// Where a procedure that holds the member only while it runs returns without giving it back.
Decisions<Leak> leaksOnReturn(Program &program, const OwnedMember &member);

} // namespace cudalint
