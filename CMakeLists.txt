cmake_minimum_required(VERSION 3.20)
project(cudalint VERSION 0.1.0 LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")

include(cmake/Dependencies.cmake)
include(cmake/Sanitizers.cmake)

add_library(cudalint_options INTERFACE)
target_include_directories(cudalint_options INTERFACE linter .)
target_compile_options(cudalint_options INTERFACE
  -Wall -Wextra -Wno-missing-field-initializers -ffunction-sections -fdata-sections
  # ./dev builds with Clang. What another compiler warns of must not stop its user.
  $<$<CXX_COMPILER_ID:Clang>:-Werror>)
target_link_options(cudalint_options INTERFACE -Wl,--gc-sections)
target_link_libraries(cudalint_options INTERFACE llvm_support)

# One library a folder. tests/layers_test.cpp says which folders each may include.
function(add_part name folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_library(${name} STATIC ${sources})
  target_link_libraries(${name} PUBLIC cudalint_options ${ARGN})
  if(name IN_LIST fuzzed_parts)
    target_compile_options(${name} PRIVATE -fsanitize=fuzzer-no-link)
  endif()
endfunction()

add_part(model linter/model)
add_part(analysis linter/analysis model)
add_part(engine linter/engine analysis z3_solver)
add_part(policy linter/policy engine)
add_part(repro linter/repro policy)
add_part(fixes linter/fixes policy)
add_part(rules rules fixes repro)
add_part(frontend linter/frontend model clang_frontend)
include(cmake/EmbedHeaders.cmake)
embed_headers(frontend)
add_part(report linter/report model)
add_part(project linter/project frontend rules report yaml_parser)
include(cmake/Wrap.cmake)
target_link_libraries(model PRIVATE clang_frontend) # For the lexer behind tokens.h.
add_part(lsp linter/lsp project lsp_types)

file(GLOB cli_sources CONFIGURE_DEPENDS linter/cli/*.cpp)
add_executable(cudalint ${cli_sources} ${sanitizer_options})
target_link_libraries(cudalint PRIVATE lsp project argument_parser)
# CLI11 runs once, and takes several times as long to compile when optimised.
set_source_files_properties(linter/cli/command_line.cpp PROPERTIES
  COMPILE_OPTIONS -O0 COMPILE_DEFINITIONS CUDALINT_VERSION="${PROJECT_VERSION}")
include(cmake/EmbedEvidence.cmake)
embed_evidence(cudalint)
include(cmake/Install.cmake)

option(BUILD_TESTING "Build the tests, which need GoogleTest" ON)
if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()
