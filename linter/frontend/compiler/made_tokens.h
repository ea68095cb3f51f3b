#pragma once

#include <clang/Lex/Preprocessor.h>

namespace cudalint {

inline clang::Token makeToken(clang::tok::TokenKind kind, clang::SourceLocation location = {},
                              clang::IdentifierInfo *name = nullptr) {
  clang::Token token;
  token.startToken();
  token.setKind(kind);
  token.setLocation(location);
  token.setIdentifierInfo(name);
  return token;
}

/// Hands tokens that were read ahead back to the parser.
inline void reinject(clang::Preprocessor &preprocessor, llvm::ArrayRef<clang::Token> tokens) {
  preprocessor.EnterTokenStream(tokens.copy(preprocessor.getPreprocessorAllocator()),
                                /*DisableMacroExpansion=*/true, /*IsReinject=*/true);
}

} // namespace cudalint
