// Clang drops the name from most uses of an invalid variable, such as `auto n = undeclared();`.
#pragma once

#include <clang/AST/Decl.h>
#include <llvm/ADT/StringMap.h>

namespace cudalint {

/// Finds those variables again, by their names and scopes.
class InvalidVariables {
public:
  /// `scopeEnd` is where the block around it ends.
  void add(const clang::VarDecl *variable, clang::SourceLocation scopeEnd);
  /// The one that the identifier at `use`, in `context`, names. Null if there is none.
  clang::VarDecl *namedAt(clang::SourceLocation use, const clang::DeclContext &context) const;

private:
  struct Scoped {
    clang::VarDecl *variable;
    clang::SourceLocation scopeEnd;
  };

  /// In the order of their declarations.
  llvm::StringMap<std::vector<Scoped>> byName;
};

} // namespace cudalint
