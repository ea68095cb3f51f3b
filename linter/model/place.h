#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/StringRef.h>

#include <compare>
#include <cstdint>
#include <string>
#include <vector>

namespace cudalint {

/// One of the user's files, as the parser saw it (UTF-8).
struct SourceFile {
  std::string path; ///< Absolute, without `.` or `..`.
  std::string text;
  mutable std::vector<uint32_t> lineStarts; ///< Worked out when the first place is located.
  mutable std::vector<std::string> includes;
  mutable bool areIncludesListed = false;

  /// As each `#include` spells them.
  llvm::ArrayRef<std::string> includedNames() const;
};

/// A range in lines and byte columns, both from 1; the end is exclusive.
struct Location {
  std::string path;
  unsigned line = 0;
  unsigned column = 0;
  unsigned endLine = 0;
  unsigned endColumn = 0;

  auto operator<=>(const Location &) const = default;
};

/// A range of bytes in a source file. Code from a library's header has no file.
struct Place {
  const SourceFile *file = nullptr;
  uint32_t begin = 0;
  uint32_t end = 0;

  explicit operator bool() const { return file != nullptr; }
  bool operator==(const Place &) const = default;
  bool operator<(const Place &other) const;

  bool contains(const Place &inner) const {
    return file == inner.file && begin <= inner.begin && inner.end <= end;
  }
  llvm::StringRef text() const;
  /// The text on one line, shortened to fit in a message.
  std::string spelling() const;
  Location locate() const;
};

} // namespace cudalint
