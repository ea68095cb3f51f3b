#pragma once

#include "frontend/recovery/token_key.h"

#include <llvm/ADT/ArrayRef.h>

#include <set>

namespace clang {
class Preprocessor;
class Token;
} // namespace clang

namespace cudalint {

/// The names that need a `template` ahead of them, as in `Tile<N>::sum<4>(x)`. nvcc does without.
class TemplateKeywords {
public:
  /// Takes the names of functions that were not called. False if none is a new template name.
  bool add(llvm::ArrayRef<clang::SourceLocation> uncalled, const clang::Preprocessor &preprocessor);
  /// Puts the keyword after `token`, if it belongs there.
  void see(const clang::Token &token, clang::Preprocessor &preprocessor) const;

private:
  std::set<TokenKey> names;
};

} // namespace cudalint
