#pragma once

#include <clang/Basic/SourceManager.h>
#include <clang/Lex/Token.h>

#include <vector>

namespace cudalint {

/// Finds `cudart_builtin` among the user's tokens, since Clang leaves it out of the tree.
class BuiltinAttributes {
public:
  explicit BuiltinAttributes(const clang::SourceManager &sources) : sources(sources) {}

  void see(const clang::Token &token);

  std::vector<clang::SourceLocation> locations() const;
  /// Whether the declaration whose name is at `name` carries the attribute.
  bool covers(clang::SourceLocation name) const;

private:
  struct Use {
    clang::SourceLocation location;
    clang::SourceRange declaration; ///< From one `;` or brace to the next.
  };

  const clang::SourceManager &sources;
  std::vector<Use> uses;
  clang::SourceLocation boundary;
  bool isInAttribute = false;
  int depth = 0;
};

} // namespace cudalint
