#pragma once

#include <llvm/ADT/StringRef.h>

#include <optional>
#include <string>
#include <vector>

namespace cudalint {

/// Patterns in the syntax of `.gitignore`, for the files under one folder.
class PathPatterns {
public:
  explicit PathPatterns(std::string folder) : folder(std::move(folder)) {}

  /// Adds one line. Blank lines and comments are dropped.
  void add(llvm::StringRef line);
  size_t size() const { return patterns.size(); }

  /// What the last pattern that matches `path` itself says: false if it starts with `!`.
  std::optional<bool> verdict(llvm::StringRef path, bool isFolder) const;
  /// Whether the file, or a folder that holds it, is matched.
  bool cover(llvm::StringRef file) const;

private:
  struct Pattern {
    std::vector<std::string> steps;
    bool isNegated = false;
    bool foldersOnly = false;
  };

  std::string folder;
  std::vector<Pattern> patterns;
};

} // namespace cudalint
