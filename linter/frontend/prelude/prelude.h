// The system headers that come ahead of every file, precompiled.
#pragma once

#include "frontend/compiler/arguments.h"
#include "frontend/prelude/prelude_cache.h"

#include <llvm/Support/Error.h>

#include <cstdint>

namespace cudalint {

/// Each tier holds those before it, except for `PyTorch`. `headers/prelude` has a file for each.
enum class Tier : uint8_t {
  Runtime,  ///< What nvcc itself includes.
  Standard, ///< The commonest C and C++ headers.
  Numeric,  ///< Half types, cooperative groups, cuBLAS and cuRAND.
  PyTorch,  ///< Our stand-in for it.
  Parallel, ///< CUB and Thrust.
};

/// The first tier that makes it cheap to include one of the toolkit's headers.
Tier tierFor(llvm::StringRef spelled);

/// Whether `path` is the header of a tier that a file can do without.
bool isOptionalPreludeHeader(llvm::StringRef path);

llvm::Expected<std::shared_ptr<const PreludeEntry>> loadPrelude(const Dialect &dialect, Tier tier,
                                                                const std::string &cacheDirectory);

} // namespace cudalint
