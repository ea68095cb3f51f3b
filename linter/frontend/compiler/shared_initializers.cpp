// nvcc only warns of a `__shared__` variable whose type has a constructor, as `cuda::barrier` does.
// Clang refuses the variable. The linker sends its check here: see cmake/Wrap.cmake.
#include <clang/AST/Attr.h>
#include <clang/AST/Decl.h>

namespace clang {
class SemaCUDA;
} // namespace clang

namespace cudalint {

void checkInitializerAsClang(clang::SemaCUDA *,
                             clang::VarDecl *) asm("__real_" CLANG_CHECK_INITIALIZER);
void checkInitializer(clang::SemaCUDA *sema,
                      clang::VarDecl *variable) asm("__wrap_" CLANG_CHECK_INITIALIZER);

void checkInitializer(clang::SemaCUDA *sema, clang::VarDecl *variable) {
  if (!variable->hasAttr<clang::CUDASharedAttr>())
    checkInitializerAsClang(sema, variable);
}

} // namespace cudalint
