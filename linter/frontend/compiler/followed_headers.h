#pragma once

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringRef.h>

#include <array>

namespace cudalint {

// These are small, and following them is more exact than describing them.
inline constexpr std::array followedFiles{"/bits/unique_ptr.h",
                                          "/bits/move.h",
                                          "/bits/stl_pair.h",
                                          "/bits/utility.h",
                                          "/utility",
                                          "/tuple",
                                          "/array",
                                          "/limits",
                                          "/initializer_list",
                                          "/new",
                                          "/bits/stl_iterator.h",
                                          "/bits/range_access.h",
                                          "/span",
                                          "/optional",
                                          "/bits/stl_construct.h",
                                          "/cuda/std/__memory/pointer_traits.h"};
inline constexpr std::array followedFolders{"/followed/", "/cuda/__cmath/", "/cuda/std/__limits/",
                                            "/cuda/std/__utility/", "/cuda/std/__tuple_dir/"};

/// Whether a system header's function bodies are parsed and evaluated like the user's own.
inline bool isFollowedHeader(llvm::StringRef path) {
  return llvm::any_of(followedFolders, [&](const char *folder) { return path.contains(folder); }) ||
         llvm::any_of(followedFiles, [&](const char *ending) { return path.ends_with(ending); });
}

} // namespace cudalint
