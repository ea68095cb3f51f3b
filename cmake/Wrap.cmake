# Has the linker send the calls that LLVM's own code makes of `symbol` to `__wrap_symbol`. `source`
# defines that, and gets the symbol as the macro `name`.
function(wrap_symbol target source name symbol)
  target_link_options(${target} INTERFACE LINKER:--wrap=${symbol},--undefined=__wrap_${symbol})
  set_property(SOURCE ${source} APPEND PROPERTY COMPILE_DEFINITIONS ${name}="${symbol}")
endfunction()

wrap_symbol(project linter/project/cache/path_log.cpp LLVM_STATUS
  _ZN4llvm3sys2fs6statusERKNS_5TwineERNS1_11file_statusEb)
wrap_symbol(project linter/project/cache/path_log.cpp LLVM_ACCESS
  _ZN4llvm3sys2fs6accessERKNS_5TwineENS1_10AccessModeE)
wrap_symbol(project linter/project/cache/path_log.cpp LLVM_LIST
  _ZN4llvm3sys2fs6detail28directory_iterator_constructERNS2_12DirIterStateENS_9StringRefEb)
wrap_symbol(frontend linter/frontend/compiler/skipped_warnings.cpp CLANG_CHECK_EXPRESSION
  _ZN5clang4Sema18CheckCompletedExprEPNS_4ExprENS_14SourceLocationEb)
