#pragma once

#include <string>

namespace cudalint {

/// An `#include` in the user's code, which may mean one of the project's headers.
struct HeaderQuery {
  std::string spelled;
  std::string includer;
  std::string unit; ///< The file that is being compiled.
  bool isAngled = false;
  bool isOnSystemPath = false; ///< A library has a header of that name.

  auto operator<=>(const HeaderQuery &) const = default;
};

} // namespace cudalint
