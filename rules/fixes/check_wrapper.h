#pragma once

#include "analysis/analysis.h"

namespace cudalint {

/// The macro or function with which the project checks a status.
struct CheckWrapper {
  std::string name;
  bool mayThrow = false;
  const Type *returns = nullptr; ///< Set if it returns from the function that uses it.
  std::string header;            ///< Set if it needs an `#include`.
};

/// One that takes a `status` and can be written at `site`. A null `status` is a `cudaError_t`.
std::optional<CheckWrapper> findCheckWrapper(const Analysis &analysis, const Event &site,
                                             const Type *status);

/// PyTorch's own, which any extension can use.
inline constexpr llvm::StringLiteral torchCheck = "C10_CUDA_CHECK";

} // namespace cudalint
