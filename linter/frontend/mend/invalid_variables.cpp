#include "frontend/mend/invalid_variables.h"

#include <clang/AST/ASTContext.h>
#include <clang/Basic/SourceManager.h>
#include <clang/Lex/Lexer.h>

namespace cudalint {

void InvalidVariables::add(const clang::VarDecl *variable, clang::SourceLocation scopeEnd) {
  if (variable->getIdentifier() && variable->getLocation().isValid() && scopeEnd.isValid())
    byName[variable->getName()].push_back({const_cast<clang::VarDecl *>(variable), scopeEnd});
}

clang::VarDecl *InvalidVariables::namedAt(clang::SourceLocation use,
                                          const clang::DeclContext &context) const {
  if (byName.empty() || use.isInvalid())
    return nullptr;
  const clang::ASTContext &ast = context.getParentASTContext();
  const clang::SourceManager &sources = ast.getSourceManager();
  llvm::SmallString<32> buffer;
  const auto found = byName.find(
      clang::Lexer::getSpelling(sources.getSpellingLoc(use), buffer, sources, ast.getLangOpts()));
  if (found == byName.end())
    return nullptr;
  for (const auto &[variable, scopeEnd] : llvm::reverse(found->second))
    if (variable->getDeclContext()->Encloses(&context) &&
        sources.isPointWithin(use, variable->getLocation(), scopeEnd))
      return variable;
  return nullptr;
}

} // namespace cudalint
