// Clang leaves an expression unchecked if any part of it has an error. This builds it again with a
// typed hole for each such part, so that the rest gets its conversions and its overloads.
#pragma once

#include "frontend/mend/invalid_variables.h"

#include <clang/AST/ExprCXX.h>
#include <llvm/ADT/DenseSet.h>

namespace clang {
class Sema;
} // namespace clang

namespace cudalint {

class Placeholders;

class Retyper {
public:
  Retyper(clang::Sema &sema, Placeholders &placeholders) : sema(sema), placeholders(placeholders) {}

  /// An expression with a type. `function` holds it, and is null for a global's initializer.
  const clang::Expr *retyped(const clang::Expr *source, const clang::FunctionDecl *function);
  /// `source` converted to `type`, or null if it cannot be.
  const clang::Expr *initializer(clang::QualType type, const clang::Expr *source,
                                 const clang::FunctionDecl *function);
  /// Gives a variable that is declared `auto` the type of its retyped value, and its uses their
  /// meaning, up to `scopeEnd`.
  void deduceType(const clang::VarDecl *variable, const clang::FunctionDecl *function,
                  clang::SourceLocation scopeEnd);

  /// The part that a hole stands for. Null for any other expression.
  const clang::Expr *behind(const clang::Expr *hole) const { return holes.lookup(hole); }
  bool hasMadeUpArguments(const clang::FunctionDecl *callee) const {
    return madeUp.contains(callee->getCanonicalDecl());
  }

private:
  using Exprs = llvm::SmallVector<clang::Expr *, 8>;

  clang::Expr *retype(clang::Expr *source);
  Exprs retypeAll(llvm::ArrayRef<clang::Expr *> sources);
  clang::Expr *hole(clang::Expr *source, clang::QualType type);
  /// These give null if Clang refuses.
  clang::Expr *rebuild(clang::Expr *source);
  clang::Expr *rebuildOperator(clang::CXXOperatorCallExpr *source);
  clang::Expr *rebuildMember(clang::CXXDependentScopeMemberExpr *source);
  clang::Expr *rebuildRecovered(clang::RecoveryExpr *source);
  clang::Expr *rebuildReference(clang::DeclRefExpr *source);
  clang::Expr *rebuildLaunch(clang::CUDAKernelCallExpr *source);
  clang::Expr *rebuildHelper(const clang::UnresolvedLookupExpr &callee, Exprs arguments,
                             clang::SourceLocation end);
  clang::Expr *rebuildCall(clang::Expr *callee, llvm::ArrayRef<clang::Expr *> arguments,
                           clang::SourceLocation end);
  clang::Expr *construct(clang::QualType type, llvm::ArrayRef<clang::Expr *> arguments,
                         clang::SourceRange range);
  clang::Expr *converted(clang::Expr *value, clang::QualType type);
  /// Converts `arguments` to its parameters, come what may.
  clang::Expr *bind(clang::Expr *callee, Exprs &arguments);

  clang::Sema &sema;
  Placeholders &placeholders;
  InvalidVariables revived;
  llvm::DenseMap<const clang::Expr *, clang::Expr *> done;
  llvm::DenseMap<const clang::Expr *, const clang::Expr *> holes;
  llvm::DenseSet<const clang::FunctionDecl *> madeUp;
};

} // namespace cudalint
