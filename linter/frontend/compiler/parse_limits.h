#pragma once

#include <clang/Lex/PPCallbacks.h>

#include <string>

namespace clang {
class Sema;
} // namespace clang

namespace cudalint {

/// Ends the parse of a macro bomb or of endless nesting long before the worker's limits would.
class ParseLimits : public clang::PPCallbacks {
public:
  /// `failure` gets the limit that was passed.
  explicit ParseLimits(std::string &failure) : failure(failure) {}

  void MacroExpands(const clang::Token &name, const clang::MacroDefinition &definition,
                    clang::SourceRange range, const clang::MacroArgs *arguments) override;
  void see(const clang::Token &token, const clang::Sema &sema);

private:
  std::string &failure;
  unsigned expansions = 0;
  unsigned tokensOfExpression = 0;
};

} // namespace cudalint
