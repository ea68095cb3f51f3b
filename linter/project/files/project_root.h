#pragma once

#include <llvm/ADT/StringRef.h>

#include <optional>
#include <string>

namespace cudalint {

inline constexpr llvm::StringLiteral settingsFileName = ".cudalint.yaml";

std::optional<std::string> findGitRoot(llvm::StringRef folder);

/// Whether a folder holds much that belongs to no one project, as `/`, `/tmp` and a home do.
bool isSharedFolder(llvm::StringRef folder);

/// The folder that is searched for the headers, includers and callers of the files in `folder`.
/// It is a shared folder only when `folder` is one.
std::string findProjectRoot(llvm::StringRef folder, llvm::StringRef currentFolder);

} // namespace cudalint
