# The build of `./dev sanitize` and `./dev fuzz`. It needs Clang.
option(CUDALINT_SANITIZE "Build with ASan and UBSan, and add the fuzzers" OFF)
if(NOT CUDALINT_SANITIZE)
  return()
endif()

# NDEBUG stays, since LLVM's headers must agree with its libraries.
set(CMAKE_CXX_FLAGS_RELEASE "-O1 -DNDEBUG -D_GLIBCXX_ASSERTIONS -gline-tables-only")
add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer)
add_link_options(-fsanitize=address,undefined)

# Only the parts with parsers count their branches for libFuzzer, which would slow the analysis.
set(fuzzed_parts model report project lsp)
set_source_files_properties(linter/analysis/models/ptx_syntax.cpp PROPERTIES
  COMPILE_OPTIONS -fsanitize=fuzzer-no-link)
set(sanitizer_options ${CMAKE_CURRENT_LIST_DIR}/sanitizer_options.c)
