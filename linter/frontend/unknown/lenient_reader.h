// Lets an unknown name cost one expression. Once a header is missing, each of the user's
// declarations is read ahead of the parser and rewritten (`rewrites.h`), and lookup falls back on
// placeholders (`placeholders.h`).
#pragma once

#include "frontend/unknown/known_names.h"
#include "frontend/unknown/placeholders.h"

namespace clang {
class FunctionDecl;
class Preprocessor;
} // namespace clang

namespace cudalint {

class LenientReader {
public:
  LenientReader(clang::Sema &sema, llvm::StringSet<> &integerTypes, ErrorLog &log);

  /// Whether the token that the preprocessor has just made is one that `readFrom` asked for.
  bool isReadingAhead() const { return isReading; }
  bool isRewritten() const { return tokensLeft > 0; }
  /// Takes each token on its way to the parser. If it starts one of the user's declarations, it is
  /// replaced by the first token of that declaration's rewrite.
  void see(clang::Token &token);
  /// A function that has lost a macro may have been for the device too.
  void widenExecutionSpace(clang::FunctionDecl &function) const;

  Placeholders &placeholders() { return *fallback; }

private:
  Declaration readFrom(const clang::Token &first);

  clang::Sema &sema;
  ErrorLog &log;
  KnownNames names;
  NameRoles roles;
  llvm::IntrusiveRefCntPtr<Placeholders> fallback;
  Declaration current;
  std::vector<clang::Token> droppedMacros; ///< From `current`.
  size_t tokensLeft = 0;                   ///< Of `current`, that the parser has yet to get.
  bool isReading = false;
};

} // namespace cudalint
