#pragma once

#include <clang/Basic/SourceManager.h>

namespace cudalint {

/// Whether the token was written in, or expanded into, one of the project's files.
inline bool isUserCode(const clang::SourceManager &sources, clang::SourceLocation location) {
  return location.isValid() && !sources.isInSystemHeader(location);
}

} // namespace cudalint
