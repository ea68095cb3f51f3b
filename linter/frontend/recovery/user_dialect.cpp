#include "frontend/recovery/user_dialect.h"

#include "frontend/compiler/made_tokens.h"

#include <clang/Lex/Preprocessor.h>

namespace cudalint {

namespace tok = clang::tok;

void UserDialect::FileChanged(clang::SourceLocation location, FileChangeReason /*reason*/,
                              clang::SrcMgr::CharacteristicKind kind, clang::FileID /*previous*/) {
  show("__NVCC__", !clang::SrcMgr::isSystem(kind), isNvccHidden);
  if (isHostPass)
    show("__CUDA_ARCH__", clang::SrcMgr::isSystem(kind), isArchitectureHidden);
  // Not in its headers, which may hold C++ under `#ifdef __cplusplus`.
  if (isC)
    allowKeywordsAsNames(preprocessor.getSourceManager().isWrittenInMainFile(location));
}

void UserDialect::see(const clang::Token &token) {
  // An array may take its length from the list.
  const bool opensInitializer =
      isC && token.is(tok::l_brace) && last == tok::equal && lastButOne != tok::r_square;
  lastButOne = std::exchange(last, token.getKind());
  // Tokens read while the parser may backtrack are already in its cache.
  if (opensInitializer && !preprocessor.isBacktrackEnabled())
    dropLoneZero();
}

/// `{0}` means `{}`, but C++ refuses it when the first member is an enum.
void UserDialect::dropLoneZero() {
  llvm::SmallVector<clang::Token, 2> ahead(1);
  preprocessor.Lex(ahead.front());
  if (ahead.front().is(tok::numeric_constant) && preprocessor.getSpelling(ahead.front()) == "0") {
    preprocessor.Lex(ahead.emplace_back());
    if (ahead.back().is(tok::r_brace))
      ahead.erase(ahead.begin());
  }
  reinject(preprocessor, ahead);
}

void UserDialect::show(const char *macro, bool isShown, bool &isHidden) {
  clang::IdentifierInfo *name = preprocessor.getIdentifierInfo(macro);
  if (isShown ? isHidden : name->hasMacroDefinition()) {
    name->setHasMacroDefinition(isShown);
    isHidden = !isShown;
  }
}

void UserDialect::allowKeywordsAsNames(bool isAllowed) {
  for (const tok::TokenKind keyword :
       {tok::kw_new, tok::kw_delete, tok::kw_class, tok::kw_this, tok::kw_template, tok::kw_private,
        tok::kw_public, tok::kw_operator, tok::kw_namespace, tok::kw_try, tok::kw_export}) {
    clang::IdentifierInfo *name = preprocessor.getIdentifierInfo(tok::getKeywordSpelling(keyword));
    if (isAllowed && name->getTokenID() == keyword)
      name->revertTokenIDToIdentifier();
    else if (!isAllowed && name->getTokenID() == tok::identifier)
      name->revertIdentifierToTokenID(keyword);
  }
}

} // namespace cudalint
