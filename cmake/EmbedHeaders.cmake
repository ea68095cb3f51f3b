# Builds the headers under linter/frontend/headers into a target. Included, this file defines
# embed_headers(); run as a script, it writes them out as a list of C++ initializers.
if(CMAKE_SCRIPT_MODE_FILE)
  file(GLOB_RECURSE headers RELATIVE ${FOLDER} ${FOLDER}/*.h)
  set(initializers "")
  foreach(header IN LISTS headers)
    file(READ ${FOLDER}/${header} text)
    string(APPEND initializers "{\"${header}\", R\"embedded(${text})embedded\"},\n")
    if(header MATCHES "^cuda/")
      string(REGEX MATCHALL "cuda[A-Z][A-Za-z0-9_]*" found "${text}")
      list(APPEND cuda_names ${found})
    endif()
  endforeach()
  # HIP has the runtime's names under a prefix of its own.
  list(REMOVE_DUPLICATES cuda_names)
  list(TRANSFORM cuda_names REPLACE "^cuda(.+)$" "#define hip\\1 cuda\\1\n")
  string(JOIN "" text ${cuda_names})
  string(APPEND initializers "{\"hip/names.h\", R\"embedded(${text})embedded\"},\n")
  file(WRITE ${OUTPUT} "${initializers}")
  return()
endif()

function(embed_headers target)
  set(folder ${PROJECT_SOURCE_DIR}/linter/frontend/headers)
  set(generated ${PROJECT_BINARY_DIR}/generated)
  file(GLOB_RECURSE headers CONFIGURE_DEPENDS ${folder}/*.h)
  add_custom_command(
    OUTPUT ${generated}/embedded_headers.inc
    COMMAND ${CMAKE_COMMAND} -DFOLDER=${folder} -DOUTPUT=${generated}/embedded_headers.inc
            -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    DEPENDS ${headers} ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    VERBATIM)
  target_sources(${target} PRIVATE ${generated}/embedded_headers.inc)
  set_source_files_properties(${PROJECT_SOURCE_DIR}/linter/frontend/compiler/file_system.cpp
    TARGET_DIRECTORY ${target} PROPERTIES INCLUDE_DIRECTORIES ${generated})
  set_source_files_properties(${PROJECT_SOURCE_DIR}/linter/frontend/compiler/toolkit.cpp
    TARGET_DIRECTORY ${target} PROPERTIES
    COMPILE_DEFINITIONS CUDALINT_CLANG_RESOURCES="${llvm_library_dir}/clang/22")
endfunction()
