// Finds the function that a call means, when its arguments or template arguments are unknown.
#pragma once

#include <clang/AST/Expr.h>

namespace clang {
class FunctionTemplateDecl;
class Sema;
} // namespace clang

namespace cudalint {

class Placeholders;

struct Callee {
  clang::FunctionDecl *function = nullptr;
  bool hasMadeUpArguments = false;
};

/// Whether an error has kept its type from being deduced.
bool awaitsType(const clang::VarDecl *variable);

/// The name of a free function or of a set of them that `callee` comes down to. Null for anything
/// else.
clang::Expr *namedFunctions(const clang::Expr *callee);

/// Null if no function fits the known arguments better than all others.
Callee chooseCallee(clang::Expr *functions, llvm::ArrayRef<clang::Expr *> arguments,
                    clang::Sema &sema, Placeholders &placeholders);

/// Declares an instance of a template that nothing calls. Its types are `everyType`, or unknown if
/// that is null.
clang::FunctionDecl *madeUpInstance(clang::FunctionTemplateDecl *generic, clang::QualType everyType,
                                    clang::Sema &sema, Placeholders &placeholders);

} // namespace cudalint
