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

/// Whether it is `cudaError_t`, for which null stands too.
bool isRuntimeStatus(const Type *type);

/// One that takes a `status` and can be written at `site`. A null `status` is a `cudaError_t`.
std::optional<CheckWrapper> findCheckWrapper(const Analysis &analysis, const Event &site,
                                             const Type *status);

/// The one that the statement `use` of `user` puts around `wrapped`, if it can be written at
/// `site`.
std::optional<CheckWrapper> wrapperAsUsed(const Analysis &analysis, const Event &site,
                                          const Function &user, Place use, Place wrapped);

/// What the project writes after a launch.
struct LaunchCheck {
  std::string call; ///< Without its semicolon.
  std::string header;
  bool waits = false;
};

/// A check that fetches the last error itself, as `checkLaunch("scale")` does, or else the wrapper
/// around `cudaGetLastError()`.
std::optional<LaunchCheck> findLaunchCheck(const Analysis &analysis, const Launch &launch);

} // namespace cudalint
