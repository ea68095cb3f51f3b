// Which of our own headers takes the place of a library's.
#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/StringRef.h>

namespace cudalint {

struct StandIn {
  llvm::StringLiteral header;   ///< Under `linter/frontend/headers`.
  llvm::StringLiteral replaces; ///< As `#include` spells them, with spaces between.
};

/// For the toolkit and NVIDIA's libraries. They are on the include path, in `standInFolder`.
llvm::ArrayRef<StandIn> toolkitStandIns();
constexpr llvm::StringLiteral standInFolder = "stand_ins";

/// A library with too many headers to list. One stand-in serves every header in its folders.
struct FolderStandIn {
  llvm::StringLiteral header;
  llvm::StringLiteral folders;
  llvm::StringLiteral realHeader; ///< Where this is found, the library is installed.
};

/// Null unless `spelled` is in such a library's folder.
const FolderStandIn *folderStandIn(llvm::StringRef spelled);

} // namespace cudalint
