#include "frontend/lower/check_macros.h"

#include "model/words.h"

#include <clang/Lex/Preprocessor.h>
#include <clang/Sema/Sema.h>

namespace cudalint {
namespace {

/// A template takes any status, so there only the macro's name says whose it is.
bool takesStatus(const clang::NamedDecl *callee, llvm::StringRef macro) {
  const clang::FunctionDecl *function = callee->getAsFunction();
  if (!function || function->param_empty() ||
      callee->getASTContext().getSourceManager().isInSystemHeader(callee->getLocation()))
    return false;
  const clang::QualType type = function->getParamDecl(0)->getType();
  if (const clang::EnumDecl *enumeration = type->getAsEnumDecl())
    return enumeration->getName() == "cudaError";
  const auto words = wordsOf(macro);
  return type->isTemplateTypeParmType() && llvm::is_contained(words, "cuda") &&
         llvm::is_contained(words, "check");
}

bool isCheck(llvm::StringRef name, const clang::MacroInfo &macro, const clang::ASTContext &ast) {
  const clang::IdentifierInfo *previous = nullptr;
  unsigned evaluations = 0;
  bool handsItOn = false;
  for (const auto [index, token] : llvm::enumerate(macro.tokens())) {
    if (token.isNot(clang::tok::identifier) ||
        (index > 0 && macro.tokens()[index - 1].is(clang::tok::hash)))
      continue;
    const clang::IdentifierInfo *word = token.getIdentifierInfo();
    if (word->isStr("cudaSuccess") || word->isStr("cudaGetErrorString"))
      return true;
    if (word == macro.params()[0] && ++evaluations == 1 && previous)
      handsItOn =
          llvm::any_of(ast.getTranslationUnitDecl()->lookup(previous),
                       [&](const clang::NamedDecl *callee) { return takesStatus(callee, name); });
    previous = word;
  }
  return handsItOn && evaluations == 1;
}

} // namespace

std::vector<Place> findCheckMacros(clang::Sema &sema, ModuleBuilder &builder) {
  const clang::Preprocessor &preprocessor = sema.getPreprocessor();
  std::vector<std::pair<llvm::StringRef, const clang::MacroInfo *>> candidates;
  for (const auto &[name, state] : preprocessor.macros(/*IncludeExternalMacros=*/false))
    if (const clang::MacroInfo *macro = preprocessor.getMacroInfo(name);
        macro && macro->getNumParams() == 1 &&
        !sema.getSourceManager().isInSystemHeader(macro->getDefinitionLoc()))
      candidates.emplace_back(name->getName(), macro);
  // A lookup may load more macros, and so must not run while they are listed.
  std::vector<Place> found;
  for (const auto &[name, macro] : candidates)
    if (isCheck(name, *macro, sema.Context))
      if (const Place place =
              builder.place({macro->getDefinitionLoc(), macro->getDefinitionEndLoc()}))
        found.push_back(place);
  llvm::sort(found);
  return found;
}

} // namespace cudalint
