# Has the linker send Clang's own calls of `symbol` to a source in linter/frontend/compiler, which
# knows the symbol as `macro`.
function(wrap_clang source macro symbol)
  target_link_options(frontend INTERFACE LINKER:--wrap=${symbol},--undefined=__wrap_${symbol})
  set_property(SOURCE linter/frontend/compiler/${source} APPEND PROPERTY
    COMPILE_DEFINITIONS ${macro}="${symbol}")
endfunction()

wrap_clang(skipped_warnings.cpp CLANG_CHECK_EXPRESSION
  _ZN5clang4Sema18CheckCompletedExprEPNS_4ExprENS_14SourceLocationEb)
wrap_clang(shared_initializers.cpp CLANG_CHECK_INITIALIZER
  _ZN5clang8SemaCUDA23checkAllowedInitializerEPNS_7VarDeclE)
