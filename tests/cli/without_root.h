#pragma once

#include <unistd.h>

#include <string>

namespace cudalint {

/// A command that permissions bind. In a namespace of its own, they bind even root.
inline std::string withoutRoot(const std::string &command) {
  return (geteuid() == 0 ? "unshare --user " : "") + command;
}

} // namespace cudalint
