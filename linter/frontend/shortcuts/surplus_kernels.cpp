#include "frontend/shortcuts/surplus_kernels.h"

#include <clang/AST/Attr.h>
#include <clang/Sema/Sema.h>

namespace cudalint {

void SurplusKernels::dropFromQueue(clang::Sema &sema) {
  auto &queue = sema.PendingInstantiations;
  auto fresh = queue.end();
  while (fresh != queue.begin() && !kept.contains(std::prev(fresh)->first))
    --fresh;
  for (const auto &entry : llvm::make_range(fresh, queue.end()))
    if (!kept.contains(entry.first) && !isSurplus(entry.first))
      kept.insert(entry.first);
  queue.erase(std::remove_if(fresh, queue.end(),
                             [&](const auto &entry) { return !kept.contains(entry.first); }),
              queue.end());
}

bool SurplusKernels::isSurplus(const clang::ValueDecl *queued) {
  const auto *kernel = llvm::dyn_cast<clang::FunctionDecl>(queued);
  if (!kernel || !kernel->hasAttr<clang::CUDAGlobalAttr>() ||
      kernel->getTemplateSpecializationKind() != clang::TSK_ImplicitInstantiation)
    return false;
  const clang::FunctionDecl *pattern = kernel->getTemplateInstantiationPattern();
  return pattern && ++counts[pattern->getCanonicalDecl()] > bodiesPerKernelTemplate;
}

} // namespace cudalint
