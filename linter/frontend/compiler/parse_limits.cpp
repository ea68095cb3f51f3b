#include "frontend/compiler/parse_limits.h"

#include <clang/Sema/Sema.h>

namespace cudalint {
namespace {

constexpr unsigned mostExpansions = 10'000'000;
constexpr unsigned mostTokensOfExpression = 50'000;
/// Each `if` or loop opens two.
constexpr unsigned deepestScope = 2 * 4096;

} // namespace

/// Clang cannot be stopped from here, so past the limit each macro expands once more.
void ParseLimits::MacroExpands(const clang::Token &name,
                               const clang::MacroDefinition & /*definition*/,
                               clang::SourceRange /*range*/,
                               const clang::MacroArgs * /*arguments*/) {
  if (++expansions <= mostExpansions)
    return;
  failure = "its macros expand more than 10 million times";
  name.getIdentifierInfo()->setHasMacroDefinition(false);
}

void ParseLimits::see(const clang::Token &token, const clang::Sema &sema) {
  namespace tok = clang::tok;
  if (!failure.empty())
    return;
  // Lists and joined strings are flat, however long.
  if (token.isOneOf(tok::semi, tok::comma, tok::l_brace, tok::r_brace))
    tokensOfExpression = 0;
  else if (token.isNot(tok::string_literal) && ++tokensOfExpression > mostTokensOfExpression)
    failure = "one of its expressions is too long";
  if (sema.getCurScope() && sema.getCurScope()->getDepth() > deepestScope)
    failure = "its statements are nested too deeply";
}

} // namespace cudalint
