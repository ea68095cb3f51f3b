// Follows a declaration token by token, and tells what kind of bracket each token is in.
#pragma once

#include "frontend/unknown/declaration.h"

namespace cudalint {

class Nesting {
public:
  enum class Kind : uint8_t { Namespace, Class, Body, Parameters, Other };

  /// Takes in the token at `index`. It looks at none after it.
  void see(const Declaration &code, size_t index);

  Kind kind() const { return levels.back().kind; }
  /// Where declarations stand, and no statements.
  bool isAmongDeclarations() const {
    return kind() <= Kind::Class && !levels.back().head.isInitializer;
  }
  bool isInClassHead() const { return levels.back().head.opensClass(); }
  /// Between a constructor's `:` and its body.
  bool isInMemberInitializers() const { return levels.back().head.hasMemberInitializers; }
  const clang::IdentifierInfo *className() const { return levels.back().className; }
  /// Whether the last token ended a declaration at namespace scope, or opened or closed one.
  bool isComplete() const { return hasEnded; }

private:
  /// What the current declaration or statement has shown so far.
  struct Head {
    const clang::IdentifierInfo *className = nullptr;
    int angles = 0;
    bool isNamespace = false;
    bool hasClassKey = false;
    bool hasBases = false;
    bool hasParameters = false;
    bool isInitializer = false;
    bool hasMemberInitializers = false;

    bool opensClass() const { return hasClassKey && !hasParameters && !isInitializer; }
  };
  struct Level {
    Kind kind = Kind::Namespace;
    const clang::IdentifierInfo *className = nullptr;
    Head head;
  };

  Kind kindOpenedAt(const Declaration &code, size_t index);
  void addToHead(const Declaration &code, size_t index);

  std::vector<Level> levels{Level{}};
  bool hasEnded = false;
};

} // namespace cudalint
