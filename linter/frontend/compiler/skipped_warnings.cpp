// Even under `-w`, Clang searches every full expression for things to warn of, which takes a
// twentieth of a worker's time. The linker sends that search here: see cmake/Wrap.cmake.

namespace clang {
class Expr;
class Sema;
} // namespace clang

namespace cudalint {

void skipWarnings(clang::Sema *, clang::Expr *, unsigned location,
                  bool isConstexpr) asm("__wrap_" CLANG_CHECK_EXPRESSION);
void skipWarnings(clang::Sema *, clang::Expr *, unsigned /*location*/, bool /*isConstexpr*/) {}

} // namespace cudalint
