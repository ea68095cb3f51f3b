# Has the linker send Clang's own calls of `Sema::CheckCompletedExpr` to skipped_warnings.cpp.
set(wrapped _ZN5clang4Sema18CheckCompletedExprEPNS_4ExprENS_14SourceLocationEb)
target_link_options(frontend INTERFACE LINKER:--wrap=${wrapped},--undefined=__wrap_${wrapped})
set_property(SOURCE linter/frontend/compiler/skipped_warnings.cpp APPEND PROPERTY
  COMPILE_DEFINITIONS CLANG_CHECK_EXPRESSION="${wrapped}")
