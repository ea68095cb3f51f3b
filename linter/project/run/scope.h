#pragma once

#include "project/scan/discovery.h"

namespace cudalint {

/// The files that a run speaks for: the selected ones, and those that a named header may break.
class Scope {
public:
  /// Gives the files of `selection` that must be seen. It must outlive the scope.
  FileIds add(const Selection &selection, bool withIncluders);

  bool contains(const std::string &path) const { return files.contains(path); }
  /// Whether it is in the scope only because it includes a named header.
  bool isIncluder(const std::string &path) const;
  /// Whether a finding that `unit` gave concerns the user, wherever it stands.
  bool concerns(const std::string &unit, const Finding &finding) const;
  /// Whether a body, an initializer or a macro in any of the projects holds this name.
  bool isUsed(llvm::StringRef name) const;
  /// As the project of `unit` sees it.
  bool isInDependency(const std::string &unit, llvm::StringRef path) const;

private:
  enum class Role : uint8_t {
    Includer, ///< A header's constants and types can cause a fault there, but no habit.
    User,     ///< An includer that uses the header's functions or macros.
    Selected,
  };

  std::map<std::string, Role> files;
  std::vector<const Selection *> selections;
};

} // namespace cudalint
