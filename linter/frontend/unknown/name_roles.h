// What a name must be if nothing declares it, judging by the tokens around it.
#pragma once

#include "frontend/unknown/declaration.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/StringSet.h>

namespace cudalint {

class Nesting;

class NameRoles {
public:
  enum class Role : uint8_t { Value, Type, Function };

  void learnFrom(const Declaration &code);

  /// Nothing for a name that was not read ahead.
  std::optional<Role> roleAt(clang::SourceLocation location) const;
  /// Whether variables of the type count or index, and none is used as an object.
  bool isInteger(const clang::IdentifierInfo *type) const {
    return integers.contains(type) && !objects.contains(type);
  }

private:
  using Name = const clang::IdentifierInfo *;

  Role roleOf(const Declaration &code, size_t index, const Nesting &nesting,
              bool isTemplateArgument);
  bool isCast(const Declaration &code, size_t index) const;
  void noteUse(const Declaration &code, size_t index, bool isInSubscript);

  llvm::DenseMap<clang::SourceLocation, Role> roles;
  llvm::DenseSet<Name> types;        ///< Seen where only a type can stand.
  llvm::DenseMap<Name, Name> typeOf; ///< For the latest variable of each name that is no pointer.
  llvm::DenseMap<Name, Name> aliased;
  llvm::DenseSet<Name> integers;
  llvm::DenseSet<Name> objects;
};

} // namespace cudalint
