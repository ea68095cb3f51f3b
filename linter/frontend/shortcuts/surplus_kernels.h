#pragma once

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/DenseSet.h>

namespace clang {
class FunctionDecl;
class Sema;
class ValueDecl;
} // namespace clang

namespace cudalint {

/// The bodies of this many instantiations stand for all those of a kernel template.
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
