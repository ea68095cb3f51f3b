#pragma once

#include <clang/Basic/SourceManager.h>

#include <compare>
#include <string>

namespace cudalint {

/// Names a token in a way that holds from one parse of a file to the next.
struct TokenKey {
  TokenKey(const clang::SourceManager &sources, clang::SourceLocation location) {
    const clang::SourceLocation written = sources.getFileLoc(location);
    offset = sources.getFileOffset(written);
    path = sources.getFilename(written);
    if (!sources.isWrittenInScratchSpace(sources.getSpellingLoc(location)))
      spellingOffset = sources.getFileOffset(sources.getSpellingLoc(location));
  }

  auto operator<=>(const TokenKey &) const = default;

  unsigned offset = 0;
  unsigned spellingOffset = 0; ///< Tells apart the tokens of one macro expansion.
  std::string path;
};

} // namespace cudalint
