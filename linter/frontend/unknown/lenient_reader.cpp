#include "frontend/unknown/lenient_reader.h"

#include "frontend/compiler/user_code.h"
#include "frontend/unknown/nesting.h"
#include "frontend/unknown/rewrites.h"

#include <clang/AST/Attr.h>
#include <clang/Lex/Preprocessor.h>
#include <clang/Sema/Sema.h>
#include <llvm/Support/SaveAndRestore.h>

namespace cudalint {

namespace tok = clang::tok;

LenientReader::LenientReader(clang::Sema &sema, llvm::StringSet<> &integerTypes, ErrorLog &log)
    : sema(sema), log(log), names(sema),
      fallback(llvm::makeIntrusiveRefCnt<Placeholders>(sema, roles, integerTypes, log)) {
  sema.addExternalSource(fallback);
}

void LenientReader::see(clang::Token &token) {
  if (tokensLeft > 0) {
    --tokensLeft;
    return;
  }
  clang::Preprocessor &preprocessor = sema.getPreprocessor();
  // Tokens read while the parser may backtrack are already in its cache.
  if (token.is(tok::eof) || token.isAnnotation() || preprocessor.isBacktrackEnabled() ||
      !isUserCode(sema.getSourceManager(), token.getLocation()))
    return;
  const Declaration written = readFrom(token);
  names.learnFrom(written);
  Rewriting rewriting{names, preprocessor.getIdentifierTable()};
  current = tameUnknownMacros(joinUnknownNames(written, rewriting), rewriting);
  if (current.size() == 0)
    current.add(tok::semi, token.getLocation());
  roles.learnFrom(current);
  droppedMacros = std::move(rewriting.droppedMacros);
  for (const clang::Token &macro : droppedMacros)
    log.addUnknownName(macro.getIdentifierInfo()->getName(), macro.getLocation(),
                       sema.getSourceManager());

  token = current[0];
  tokensLeft = current.size() - 1;
  auto rest = std::make_unique<clang::Token[]>(tokensLeft); // NOLINT(*-avoid-c-arrays)
  llvm::copy(llvm::drop_begin(current.tokens), rest.get());
  if (tokensLeft > 0)
    preprocessor.EnterTokenStream(std::move(rest), tokensLeft, /*DisableMacroExpansion=*/true,
                                  /*IsReinject=*/false);
}

Declaration LenientReader::readFrom(const clang::Token &first) {
  const llvm::SaveAndRestore reading(isReading, true);
  Declaration code;
  Nesting nesting;
  for (clang::Token token = first;; sema.getPreprocessor().Lex(token)) {
    code.add(token);
    nesting.see(code, code.size() - 1);
    if (nesting.isComplete() || token.is(tok::eof))
      return code;
  }
}

void LenientReader::widenExecutionSpace(clang::FunctionDecl &function) const {
  const auto launches = [](const clang::Token &token) { return token.is(tok::lesslessless); };
  if (droppedMacros.empty() || function.hasAttr<clang::CUDAGlobalAttr>() ||
      function.hasAttr<clang::CUDADeviceAttr>() || function.hasAttr<clang::CUDAHostAttr>() ||
      llvm::any_of(current.tokens, launches))
    return;
  function.addAttr(clang::CUDAHostAttr::CreateImplicit(sema.Context));
  function.addAttr(clang::CUDADeviceAttr::CreateImplicit(sema.Context));
}

} // namespace cudalint
