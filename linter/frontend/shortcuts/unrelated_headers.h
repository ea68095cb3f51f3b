#pragma once

#include "frontend/lower/lower.h"

#include <clang/Sema/ExternalSemaSource.h>
#include <llvm/ADT/DenseSet.h>

namespace clang {
class SourceManager;
class Token;
} // namespace clang

namespace cudalint {

/// Leaves the code of the user's headers out of a model, if it and the code of the main file name
/// nothing of each other's. No finding there can then touch the main file. An explicit
/// instantiation counts as the header's, since its findings stand in the template.
class UnrelatedHeaders : public clang::ExternalSemaSource {
public:
  UnrelatedHeaders(const clang::SourceManager &sources, const ParsedUnit &unit)
      : sources(sources), unit(unit) {}

  void see(const clang::Token &token);
  /// Clang's only call between the last declaration and the instantiation of templates.
  void ReadPendingInstantiations(
      llvm::SmallVectorImpl<std::pair<clang::ValueDecl *, clang::SourceLocation>> &more) override;
  /// False if they turned out to be related.
  bool removeFrom(std::vector<clang::Decl *> &declarations) const;

private:
  std::optional<unsigned> offsetInMainFile(clang::SourceLocation location) const;
  bool isOwn(const clang::Decl *declaration) const;
  bool findIfUnrelated() const;

  const clang::SourceManager &sources;
  const ParsedUnit &unit;
  /// Each name with its offset in the main file. An included one follows the token before it.
  llvm::DenseSet<std::pair<const clang::IdentifierInfo *, unsigned>> mentions;
  unsigned afterLastToken = 0;
  bool areUnrelated = false;
};

} // namespace cudalint
