// Which of our own headers takes the place of a library's.
#pragma once

#include "frontend/prelude/prelude.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/StringRef.h>

namespace cudalint {

struct StandIn {
  llvm::StringLiteral header;   ///< Under `linter/frontend/headers`.
  llvm::StringLiteral replaces; ///< As `#include` spells them, with spaces between.
};

/// For the toolkit, NVIDIA's libraries, HIP and Windows. They are on the include path, in
/// `standInFolder`.
llvm::ArrayRef<StandIn> toolkitStandIns();
constexpr llvm::StringLiteral standInFolder = "stand_ins";

/// A library with too many headers to list. One stand-in serves every header in its folders.
struct FolderStandIn {
  llvm::StringLiteral header;
  llvm::StringLiteral folders;
  llvm::StringLiteral realHeader; ///< Where this is found, the library is installed.
  Tier tier = Tier::Runtime;      ///< The one that holds it precompiled, if any does.
  /// It has a few of the library's names. So the header still counts as missing, and a copy of the
  /// library in the project comes first.
  bool isPartial = false;
};

/// Null unless `spelled` is in such a library's folder.
const FolderStandIn *folderStandIn(llvm::StringRef spelled);

/// Such a header is hidden from Clang, so that our own takes its place: the real tensor's methods
/// tell the analysis nothing, and take seconds to parse.
bool isInInstalledPyTorch(llvm::StringRef path);

} // namespace cudalint
