// Declares the names that lookup does not find. A value becomes an erroneous expression, which
// Clang carries along unchecked. A type becomes an integer or the class in `prelude/unknown.h`.
#pragma once

#include "frontend/recovery/error_log.h"
#include "frontend/unknown/name_roles.h"

#include <clang/Sema/ExternalSemaSource.h>

namespace cudalint {

class Placeholders : public clang::ExternalSemaSource {
public:
  /// `integers` names the types that an earlier parse took for classes before it knew better.
  Placeholders(clang::Sema &sema, const NameRoles &roles, llvm::StringSet<> &integers,
               ErrorLog &log)
      : sema(sema), roles(roles), integers(integers), log(log) {}

  bool LookupUnqualified(clang::LookupResult &result, clang::Scope *scope) override;

  clang::QualType typeNamed(const clang::IdentifierInfo *name);
  /// The type of every unknown value.
  clang::QualType anyType();
  /// A type with an error in it. Clang checks nothing that has one.
  clang::QualType erroneousType();
  /// Adds to `integers`. True if another parse would know more.
  bool reviseTypes();

private:
  clang::NamedDecl *typeAlias(const clang::IdentifierInfo *name);
  clang::NamedDecl *value(const clang::IdentifierInfo *name);

  clang::Sema &sema;
  const NameRoles &roles;
  llvm::StringSet<> &integers;
  ErrorLog &log;
  llvm::DenseMap<const clang::IdentifierInfo *, clang::TypedefDecl *> types;
  llvm::DenseMap<const clang::IdentifierInfo *, clang::VarDecl *> values;
  llvm::DenseSet<clang::SourceLocation> logged;
};

/// Whether it belongs to the class that stands for unknown types, or is one of its operators.
bool isPlaceholder(const clang::Decl *declaration);
bool isPlaceholder(clang::QualType type);
/// Whether it is, or holds, an unknown type.
bool hasGuessedSize(clang::QualType type);

} // namespace cudalint
