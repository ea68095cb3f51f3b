#pragma once

#include "project/cache/archive.h"
#include "project/project.h"

namespace cudalint {

/// Something that was asked of the project's scan. A cached answer holds while asking again gives
/// the same.
struct Inquiry {
  enum class Kind : uint8_t { Header, Defining, Mentioning, ProgramsMentioning, Owning };

  Kind kind = Kind::Header;
  std::string asker; ///< A path.
  std::string name;
  HeaderQuery header; ///< For that kind, in place of the two above.

  auto operator<=>(const Inquiry &) const = default;
  FileIds ask(const Project &project) const;
};
CUDALINT_STORED(HeaderQuery, spelled, includer, unit, isAngled, isOnSystemPath)
CUDALINT_STORED(Inquiry, kind, asker, name, header)

} // namespace cudalint
