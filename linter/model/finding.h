#pragma once

#include "model/place.h"
#include "model/recipe.h"

#include <cstdint>
#include <string>
#include <vector>

namespace cudalint {

enum class Severity : uint8_t { Warning, Error };

struct Note {
  Location location;
  std::string message;
};

/// Replaces a range, which may be empty, with `text`.
struct Edit {
  Location location;
  std::string text;
};

struct Fix {
  std::string title;
  bool isSafe = false; ///< It cannot change what a correct run does.
  std::vector<Edit> edits;
};

struct Finding {
  std::string rule;
  Severity severity = Severity::Warning;
  Location location;
  std::string message;
  std::vector<Note> notes;
  std::vector<Fix> fixes; ///< Alternatives, the best first.
  Location anchor;        ///< The place by which baselines know it, if that is not `location`.
  /// Where older baselines have one entry for it and for its like. Empty for most.
  Location formerAnchor;
  /// The places that it stands for, where one cure serves them all. Empty for most.
  std::vector<Location> occurrences;
  /// The plain function through which alone it is reached, if the file does not name that anywhere.
  /// Once the findings are gathered, only if no other file does.
  std::string unusedEntry;
  bool takesOddWidth = false; ///< Its witness gives a model a width that is no multiple of 32.
  bool takesHugeGrid = false; ///< Its witness has more blocks along y or z than a grid may.
  Recipe recipe;              ///< Filled in only for `--repro`.
};

/// A note with no place of its own stands at its finding.
inline const Location &placeOf(const Note &note, const Finding &finding) {
  return note.location.path.empty() ? finding.location : note.location;
}

inline const char *nameOf(Severity severity) {
  return severity == Severity::Error ? "error" : "warning";
}

} // namespace cudalint
