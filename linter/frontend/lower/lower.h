#pragma once

#include "frontend/lower/token_log.h"
#include "model/module.h"

#include <clang/Basic/SourceLocation.h>

#include <functional>
#include <string>
#include <vector>

namespace clang {
class Decl;
class Sema;
} // namespace clang

namespace cudalint {

class Placeholders;

/// What the parser saw. Lowering runs while `sema` lives, at the end of the translation unit.
struct ParsedUnit {
  struct SpaceClash {
    std::string name;
    clang::SourceLocation location;
    clang::SourceLocation previous;
    std::string spaces;
    std::string previousSpaces;
  };

  clang::Sema *sema = nullptr;
  const TokenLog *tokens = nullptr;
  Placeholders *placeholders = nullptr;
  /// Whether this unit is the one to check the file's templates if nothing instantiates them.
  std::function<bool(llvm::StringRef path)> isOwnFile;
  std::vector<clang::Decl *> declarations; ///< The top-level ones outside system headers.
  std::vector<clang::SourceLocation> errors;
  std::vector<SpaceClash> spaceClashes;
  std::vector<clang::SourceLocation> builtinAttributes;
  std::vector<clang::SourceLocation> deviceTests;
};

/// Also gives the places of the unit's `deviceTests`.
Module lowerUnit(const ParsedUnit &unit, std::vector<Place> &deviceTests);

} // namespace cudalint
