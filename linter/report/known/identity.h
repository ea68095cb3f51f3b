#pragma once

#include "report/sources.h"

namespace cudalint {

/// What stays of a finding when its lines move. Each member is printable, so none holds a tab.
struct Identity {
  std::string path; ///< From the project's root.
  std::string rule;
  std::string code;    ///< The finding's line, without comments.
  std::string context; ///< A hash of the lines around it, which tells equal lines apart.

  auto operator<=>(const Identity &) const = default;
  /// Findings with one key can stand for each other. The code's spacing is no part of it.
  std::string key() const;
};

Identity identityOf(const Finding &finding, Sources &sources, llvm::StringRef root);

/// The same, with the level, the messages and the notes' lines in `code`. It changes when anything
/// that the finding says or points to does.
Identity detailedIdentityOf(const Finding &finding, Sources &sources, llvm::StringRef root);

/// Removes one finding for each of `known`, and returns how many went.
size_t removeKnown(std::vector<Finding> &findings, llvm::ArrayRef<Identity> known,
                   llvm::function_ref<Identity(const Finding &)> identify);

/// Sixteen hexadecimal digits that are the same on every machine and in every release.
std::string hashOf(llvm::StringRef text);

} // namespace cudalint
