#pragma once

#include <llvm/ADT/StringRef.h>

#include <set>
#include <string>
#include <vector>

namespace cudalint {

inline constexpr llvm::StringLiteral suppressionKeyword = "NOLINT";

/// The lines and rules that one suppression comment, or one pair of them, silences.
struct Suppression {
  unsigned firstLine = 0;
  unsigned lastLine = 0;
  std::vector<std::string> rules; ///< Patterns, in which `*` stands for any text.
  unsigned markLine = 0;          ///< Where the comment's keyword stands.
  unsigned markColumn = 0;
  std::set<std::string> silenced; ///< The rules whose findings it has met.

  bool covers(llvm::StringRef rule, unsigned line) const;
};

bool matchesRule(const std::string &pattern, llvm::StringRef rule);

/// Reads the comments that clang-tidy also uses. A range that is never ended silences nothing.
std::vector<Suppression> findSuppressions(llvm::StringRef text);

} // namespace cudalint
