// The rewrites that leave a declaration with no unknown name but plain identifiers, each of which
// is a type, a value or a function. They run in this order.
#pragma once

#include "frontend/unknown/known_names.h"

namespace clang {
class IdentifierTable;
} // namespace clang

namespace cudalint {

struct Rewriting {
  KnownNames &names;
  clang::IdentifierTable &identifiers;
  /// The macros that were taken out. Those ahead of a function may have made it a `__device__` one.
  std::vector<clang::Token> droppedMacros;
};

/// Makes one identifier of `library::Matrix<T>::Row`, and a free function of an unknown's method.
Declaration joinUnknownNames(const Declaration &code, Rewriting &rewriting);

/// Takes out the macros that qualify a declaration, and makes calls of those that are statements.
Declaration tameUnknownMacros(const Declaration &code, Rewriting &rewriting);

} // namespace cudalint
