#include "frontend/recovery/template_keywords.h"

#include "frontend/compiler/made_tokens.h"
#include "frontend/compiler/user_code.h"

#include <clang/Lex/Lexer.h>
#include <clang/Lex/Preprocessor.h>

namespace cudalint {

namespace tok = clang::tok;

bool TemplateKeywords::add(llvm::ArrayRef<clang::SourceLocation> uncalled,
                           const clang::Preprocessor &preprocessor) {
  const clang::SourceManager &sources = preprocessor.getSourceManager();
  const size_t countBefore = names.size();
  for (const clang::SourceLocation name : uncalled) {
    if (!isUserCode(sources, name))
      continue;
    const auto next = clang::Lexer::findNextToken(sources.getSpellingLoc(name), sources,
                                                  preprocessor.getLangOpts());
    if (next && next->is(tok::less))
      names.emplace(sources, name);
  }
  return names.size() > countBefore;
}

void TemplateKeywords::see(const clang::Token &token, clang::Preprocessor &preprocessor) const {
  // Tokens read while the parser may backtrack are already in its cache.
  if (names.empty() || !token.isOneOf(tok::coloncolon, tok::period, tok::arrow) ||
      preprocessor.isBacktrackEnabled())
    return;
  llvm::SmallVector<clang::Token, 2> ahead(1);
  preprocessor.Lex(ahead.front());
  if (clang::Token keyword = ahead.front();
      keyword.is(tok::identifier) &&
      names.contains({preprocessor.getSourceManager(), keyword.getLocation()})) {
    keyword.setKind(tok::kw_template);
    keyword.setIdentifierInfo(preprocessor.getIdentifierInfo("template"));
    ahead.insert(ahead.begin(), keyword);
  }
  reinject(preprocessor, ahead);
}

} // namespace cudalint
