#pragma once

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/DenseSet.h>

namespace clang {
class FunctionDecl;
class Sema;
class ValueDecl;
} // namespace clang

namespace cudalint {

/// This many instantiations of a kernel template always get a body. Lowering adds more of a small
/// one.
constexpr unsigned bodiesPerKernelTemplate = 6;

/// Keeps Clang from instantiating the rest, and with them all that only they call.
class SurplusKernels {
public:
  /// Clang works through its queue right after it hands over a declaration, so call this then.
  void dropFromQueue(clang::Sema &sema);

private:
  bool isSurplus(const clang::ValueDecl *queued);

  llvm::DenseSet<const clang::ValueDecl *> kept;
  llvm::DenseMap<const clang::FunctionDecl *, unsigned> counts;
};

} // namespace cudalint
