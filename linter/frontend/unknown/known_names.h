// Tells, ahead of the parser, whether a name is declared anywhere. In doubt it is, since code with
// known names is left as it was written.
#pragma once

#include "frontend/unknown/declaration.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/SetVector.h>

namespace clang {
class DeclContext;
class NamedDecl;
class Sema;
} // namespace clang

namespace cudalint {

class KnownNames {
public:
  using Name = const clang::IdentifierInfo *;

  explicit KnownNames(clang::Sema &sema) : sema(sema) {}

  /// Notes what the next declaration declares, and the namespace that it opens or closes.
  void learnFrom(const Declaration &code);
  /// For a name that only stands for an unknown one, as in `using unknown::Name`.
  void forget(Name name);

  /// Whether the qualified name at `start` has a part that nothing declares.
  bool isUnknown(const Declaration &code, size_t start) const;
  /// Whether it may be anything but a local variable or a member.
  bool isKnown(Name name) const { return scopes.contains(name) || find(name); }
  bool isType(Name name) const;

private:
  using Path = llvm::SmallVector<Name, 4>;

  void learnNamespace(const Declaration &code, size_t keyword);
  void learnName(const Declaration &code, size_t index, bool isInTypedef);
  clang::NamedDecl *findIn(clang::DeclContext *scope, Name name) const;
  /// As seen from the namespace that the declaration is in.
  clang::NamedDecl *find(Name name) const;
  bool lacksMember(clang::NamedDecl *outer, const Declaration &code, size_t member) const;

  clang::Sema &sema;
  std::vector<Path> open;          ///< One for each brace of a namespace or an `extern "C"`.
  std::vector<Path> usedPaths;     ///< From each `using namespace`.
  llvm::DenseSet<Name> namespaces; ///< Those that the user's tokens declare.
  llvm::DenseSet<Name> scopes;     ///< Their types and aliases, which lookup from outside may miss.
  llvm::DenseSet<Name> others;     ///< Their functions and variables.
  llvm::DenseSet<Name> latest;     ///< Of all these, those in this declaration.
  llvm::DenseSet<Name> earlier;    ///< Those in the one before, which the parser has not finished.
  llvm::DenseSet<Name> forgotten;
  mutable std::vector<clang::DeclContext *> inSight; ///< Made on first use.
};

} // namespace cudalint
