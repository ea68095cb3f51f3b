#include "frontend/unknown/placeholders.h"

#include <clang/AST/Attr.h>
#include <clang/AST/DeclTemplate.h>
#include <clang/Basic/SourceManager.h>
#include <clang/Sema/Lookup.h>
#include <clang/Sema/Sema.h>

namespace cudalint {
namespace {

constexpr llvm::StringLiteral placeholderNamespace = "__cudalint";

template <typename Declared>
Declared *findIn(clang::DeclContext *scope, llvm::StringRef name) {
  return scope->lookup(&scope->getParentASTContext().Idents.get(name)).find_first<Declared>();
}

} // namespace

bool Placeholders::LookupUnqualified(clang::LookupResult &result, clang::Scope * /*scope*/) {
  const clang::IdentifierInfo *name = result.getLookupName().getAsIdentifierInfo();
  if (!name || name->getBuiltinID() != 0 || result.isForRedeclaration() ||
      result.getLookupKind() != clang::Sema::LookupOrdinaryName)
    return false;
  const bool isOurs = name->isStr(ErrorLog::undeclaredPlaceholder);
  const std::optional<NameRoles::Role> role =
      isOurs ? NameRoles::Role::Value : roles.roleAt(result.getNameLoc());
  // A function may yet be found through its arguments, and Clang recovers if it is not.
  if (!role || role == NameRoles::Role::Function)
    return false;
  result.addDecl(role == NameRoles::Role::Type ? typeAlias(name) : value(name));
  result.resolveKind();
  if (!isOurs && logged.insert(result.getNameLoc()).second)
    log.addUnknownName(name->getName(), result.getNameLoc(), sema.getSourceManager());
  return true;
}

clang::QualType Placeholders::typeNamed(const clang::IdentifierInfo *name) {
  return llvm::cast<clang::TypedefDecl>(typeAlias(name))->getUnderlyingType();
}

clang::QualType Placeholders::anyType() {
  const clang::QualType type = typeNamed(&sema.Context.Idents.get("unknown value"));
  std::ignore = sema.isCompleteType(
      sema.getSourceManager().getLocForStartOfFile(sema.getSourceManager().getMainFileID()), type);
  return type;
}

clang::QualType Placeholders::erroneousType() {
  clang::ASTContext &ast = sema.Context;
  return ast.getDecltypeType(clang::RecoveryExpr::Create(ast, ast.DependentTy, {}, {}, {}),
                             ast.DependentTy);
}

clang::NamedDecl *Placeholders::typeAlias(const clang::IdentifierInfo *name) {
  if (clang::TypedefDecl *known = types.lookup(name))
    return known;
  clang::ASTContext &ast = sema.Context;
  clang::TranslationUnitDecl *unit = ast.getTranslationUnitDecl();
  // No program uses this type, so its size is known for a guess. It is too wide to overflow.
  clang::QualType type = ast.getBitIntType(/*Unsigned=*/false, 64);
  if (!roles.isInteger(name) && !integers.contains(name->getName())) {
    auto *generic = findIn<clang::ClassTemplateDecl>(
        findIn<clang::NamespaceDecl>(unit, placeholderNamespace), "unknown");
    const clang::TemplateArgument tag(ast.getCanonicalTagType(clang::CXXRecordDecl::Create(
        ast, clang::TagTypeKind::Struct, unit, {}, {}, const_cast<clang::IdentifierInfo *>(name))));
    auto *instance = clang::ClassTemplateSpecializationDecl::Create(
        ast, clang::TagTypeKind::Struct, generic->getDeclContext(), generic->getLocation(),
        generic->getLocation(), generic, tag, /*StrictPackMatch=*/false, nullptr);
    generic->AddSpecialization(instance, nullptr);
    type = ast.getCanonicalTagType(instance);
  }
  return types[name] = clang::TypedefDecl::Create(ast, unit, {}, {}, name,
                                                  ast.getTrivialTypeSourceInfo(type));
}

clang::NamedDecl *Placeholders::value(const clang::IdentifierInfo *name) {
  clang::ASTContext &ast = sema.Context;
  clang::VarDecl *&variable = values[name];
  if (!variable) {
    variable = clang::VarDecl::Create(ast, ast.getTranslationUnitDecl(), {}, {}, name,
                                      erroneousType(), nullptr, clang::SC_Extern);
    variable->addAttr(clang::CUDADeviceAttr::CreateImplicit(ast));
  }
  return variable;
}

bool Placeholders::reviseTypes() {
  const size_t countBefore = integers.size();
  for (const auto &[name, alias] : types)
    if (roles.isInteger(name) && !alias->getUnderlyingType()->isBitIntType())
      integers.insert(name->getName());
  return integers.size() > countBefore;
}

bool isPlaceholder(const clang::Decl *declaration) {
  const auto *outer = llvm::dyn_cast<clang::NamespaceDecl>(
      declaration->getDeclContext()->getEnclosingNamespaceContext());
  return outer && outer->getName() == placeholderNamespace;
}

bool isPlaceholder(clang::QualType type) {
  const clang::CXXRecordDecl *record = type.isNull() ? nullptr : type->getAsCXXRecordDecl();
  return record && isPlaceholder(record);
}

bool hasGuessedSize(clang::QualType type) {
  if (type.isNull())
    return false;
  const clang::Type *element = type->getBaseElementTypeUnsafe();
  const clang::CXXRecordDecl *record = element->getAsCXXRecordDecl();
  if (!record || isPlaceholder(record))
    return element->isBitIntType() || record;
  record = record->getDefinition();
  // A library's class can hold an unknown type only as a template's argument.
  if (!record ||
      (record->isFromASTFile() && !llvm::isa<clang::ClassTemplateSpecializationDecl>(record)))
    return false;
  const auto isGuessed = [](const auto &part) { return hasGuessedSize(part.getType()); };
  return llvm::any_of(llvm::make_pointee_range(record->fields()), isGuessed) ||
         llvm::any_of(record->bases(), isGuessed);
}

} // namespace cudalint
