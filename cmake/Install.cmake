# What `cmake --install` copies. The program finds the rest from its own place, so the layout is
# fixed. scripts/install adds the shared libraries and the standard headers.

# Built with this path too: one that CMake rewrites later is padded with empty entries, each of
# which would load libraries from the folder being linted.
set_target_properties(cudalint PROPERTIES
  INSTALL_RPATH "$ORIGIN/../lib/cudalint" INSTALL_RPATH_USE_LINK_PATH ON BUILD_WITH_INSTALL_RPATH ON)

install(TARGETS cudalint DESTINATION bin)
install(DIRECTORY ${llvm_library_dir}/clang/22/include/ DESTINATION lib/cudalint/clang/include)
install(FILES cmake/cudalint-config.cmake DESTINATION share/cmake/cudalint)
install(FILES completions/cudalint.bash
        DESTINATION share/bash-completion/completions RENAME cudalint)
install(FILES completions/_cudalint DESTINATION share/zsh/site-functions)
install(FILES completions/cudalint.fish DESTINATION share/fish/vendor_completions.d)
install(FILES LICENSE DESTINATION share/doc/cudalint)

# A file of each library that is compiled in, by which scripts/install finds its notice.
file(WRITE ${PROJECT_BINARY_DIR}/compiled-in.txt
  "llvm ${llvm_library_dir}/libLLVMSupport.a\n"
  "clang ${llvm_library_dir}/libclangBasic.a\n"
  "cli11 ${CLI11_INCLUDE_DIR}/CLI/CLI.hpp\n")

# Where scripts/install finds the standard headers.
list(JOIN CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES "\n" include_path)
file(WRITE ${PROJECT_BINARY_DIR}/include-path.txt "${include_path}\n")
