// The one place that says what code may have done when it is not followed: a function with no body,
// a callback, a statement that was lost to an error. Nothing may be argued from its absence.
#pragma once

#include "analysis/machine/machine.h"

namespace cudalint {

struct HandedValue {
  Term value = nullptr;
  const Type *type = nullptr;
  Place place;
};

struct UnseenCode {
  Reason reason = Reason::None;
  Place place;
  llvm::ArrayRef<HandedValue> handed;
  const Function *callee = nullptr; ///< Null unless it is a call by name.
  bool mayUseCuda = true;           ///< False for callbacks whose bodies show that they do not.
};

/// It may have read, written, kept or freed what it was handed, changed globals, waited for the
/// GPU, read the last error and set a kernel's attributes. In a kernel it may have held a barrier.
void runUnseenCode(Machine &machine, const UnseenCode &code);

/// In a kernel: it may have read or written what `address` leads to, and has done nothing else.
void touchUnseen(Machine &machine, Term address, Place place);

/// Whether whoever is handed a value of this type may run the user's code through it.
bool isCallback(const HandedValue &handed);

/// That code, or null if it is not known.
const Function *callbackIn(const HandedValue &handed);

/// Another file may write the exported globals; code of this file, any of them.
void havocGlobals(Machine &machine, bool isInThisFile);

/// Whether one of the words of a name is "check", "assert" or the like.
bool isNamedLikeCheck(llvm::StringRef name);

} // namespace cudalint
