#include "frontend/shortcuts/unrelated_headers.h"

#include "frontend/compiler/user_code.h"

#include <clang/AST/DeclTemplate.h>
#include <clang/Sema/Sema.h>
#include <llvm/ADT/BitVector.h>

namespace cudalint {
namespace {

/// With each namespace and `extern "C"` block replaced by what it holds.
std::vector<clang::Decl *> flattened(llvm::ArrayRef<clang::Decl *> declarations) {
  std::vector<clang::Decl *> flat;
  for (clang::Decl *declaration : declarations) {
    if (llvm::isa<clang::NamespaceDecl, clang::LinkageSpecDecl>(declaration))
      llvm::append_range(
          flat, flattened(llvm::to_vector(llvm::cast<clang::DeclContext>(declaration)->decls())));
    else
      flat.push_back(declaration);
  }
  return flat;
}

/// An operator is called without its name.
bool isOperator(const clang::Decl *declaration) {
  const clang::FunctionDecl *function = declaration->getAsFunction();
  return function && function->isOverloadedOperator();
}

} // namespace

void UnrelatedHeaders::see(const clang::Token &token) {
  const std::optional<unsigned> offset = offsetInMainFile(token.getLocation());
  if (offset)
    afterLastToken = *offset + 1;
  if (token.is(clang::tok::identifier))
    mentions.insert({token.getIdentifierInfo(), offset.value_or(afterLastToken)});
}

void UnrelatedHeaders::ReadPendingInstantiations(
    llvm::SmallVectorImpl<std::pair<clang::ValueDecl *, clang::SourceLocation>> & /*more*/) {
  areUnrelated = findIfUnrelated();
  if (areUnrelated)
    std::erase_if(unit.sema->PendingInstantiations, [&](const auto &entry) {
      const clang::Decl *queued = entry.first;
      return isUserCode(sources, queued->getLocation()) && !isOwn(queued) && !isOperator(queued);
    });
}

bool UnrelatedHeaders::removeFrom(std::vector<clang::Decl *> &declarations) const {
  if (!areUnrelated)
    return false;
  declarations = flattened(declarations);
  llvm::erase_if(declarations, [&](const clang::Decl *declaration) { return !isOwn(declaration); });
  return true;
}

std::optional<unsigned> UnrelatedHeaders::offsetInMainFile(clang::SourceLocation location) const {
  const auto [file, offset] = sources.getDecomposedExpansionLoc(location);
  return file == sources.getMainFileID() ? std::optional(offset) : std::nullopt;
}

bool UnrelatedHeaders::isOwn(const clang::Decl *declaration) const {
  const auto *instance = llvm::dyn_cast<clang::ClassTemplateSpecializationDecl>(declaration);
  return offsetInMainFile(declaration->getLocation()) &&
         (!instance || instance->isExplicitSpecialization());
}

bool UnrelatedHeaders::findIfUnrelated() const {
  llvm::BitVector ownCode(sources.getFileIDSize(sources.getMainFileID()) + 2);
  llvm::DenseSet<const clang::IdentifierInfo *> ownNames;
  llvm::DenseSet<const clang::IdentifierInfo *> headerNames;
  for (const clang::Decl *declaration : flattened(unit.declarations)) {
    if (const auto *named = llvm::dyn_cast<clang::NamedDecl>(declaration))
      (isOwn(named) ? ownNames : headerNames).insert(named->getIdentifier());
    if (!isOwn(declaration))
      continue;
    const std::optional<unsigned> begin = offsetInMainFile(declaration->getBeginLoc());
    const std::optional<unsigned> end = offsetInMainFile(declaration->getEndLoc());
    if (!begin || !end || *end < *begin || isOperator(declaration))
      return false;
    ownCode.set(*begin, *end + 1);
  }
  return llvm::none_of(mentions, [&](const auto &mention) {
    return (ownCode[mention.second] ? headerNames : ownNames).contains(mention.first);
  });
}

} // namespace cudalint
