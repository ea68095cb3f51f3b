// The tokens of one declaration at namespace scope, and the little grammar that can be told from
// tokens alone.
#pragma once

#include <clang/Lex/Token.h>

#include <optional>
#include <vector>

namespace cudalint {

class Declaration {
public:
  struct TemplateArguments {
    size_t end = 0;       ///< After the token that closes them.
    unsigned surplus = 0; ///< How many outer lists that token closes too, as `>>` does.
  };

  /// Beyond either end there is `eof`.
  const clang::Token &operator[](size_t index) const;
  const clang::Token &last() const { return (*this)[size() - 1]; }
  size_t size() const { return tokens.size(); }
  /// Null unless the token is an identifier.
  clang::IdentifierInfo *nameAt(size_t index) const;

  /// The index after the bracket that matches the one at `opening`.
  size_t afterBrackets(size_t opening) const;
  /// Nothing if there is no `<` at `opening`, or if it compares.
  std::optional<TemplateArguments> templateArguments(size_t opening) const;
  /// Skips `a::b<c>::d`.
  size_t afterQualifiedName(size_t start) const;
  /// Skips attributes and such words as `static` and `const`.
  size_t afterSpecifiers(size_t start) const;
  /// Skips those too, and `*` and `&`.
  size_t afterPointers(size_t start) const;
  /// Whether the name is neither a member nor the rest of a qualified name.
  bool startsName(size_t index) const;

  void add(const clang::Token &token) { tokens.push_back(token); }
  void add(clang::tok::TokenKind kind, clang::SourceLocation location,
           clang::IdentifierInfo *name = nullptr);
  void add(const Declaration &source, size_t begin, size_t end);

  std::vector<clang::Token> tokens;
};

bool isTypeKeyword(const clang::Token &token);
bool isClassKey(const clang::Token &token);
bool isStatementKeyword(const clang::Token &token);
bool isCastKeyword(const clang::Token &token);
bool isOpening(const clang::Token &token);
bool isClosing(const clang::Token &token);

/// Written in capitals, or with two leading underscores.
bool looksLikeMacro(llvm::StringRef name);

} // namespace cudalint
