#pragma once

#include "project/cache/archive.h"
#include "project/project.h"

#include <chrono>
#include <set>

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

/// All that one parse, or one analysis, depended on beyond its cache key.
struct Inputs {
  std::vector<std::string> paths;
  std::vector<Inquiry> questions;
  /// Of the paths' stamps and the questions' answers. Zero if they cannot be vouched for.
  uint64_t fingerprint = 0;

  static Inputs record(std::vector<std::string> paths, const std::set<Inquiry> &questions,
                       std::chrono::system_clock::time_point began, const Project &project);
  bool areUnchanged(const Project &project) const;
};
CUDALINT_STORED(Inputs, paths, questions, fingerprint)

/// The library headers that a file seems to include.
std::vector<std::string> likelyHeaders(const SourceTree &tree, FileId file);

/// Everything in the settings and the environment that steers the parse of a file.
std::string parseKey(const Project &project, FileId file);
/// The same without the file's path.
std::string parseOptionsKey(const Project &project, FileId file);

} // namespace cudalint
