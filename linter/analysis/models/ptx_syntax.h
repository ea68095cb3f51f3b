#pragma once

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/StringRef.h>

#include <vector>

namespace cudalint {

/// As in `@!p ld.shared.v2.f32 {%0, %1}, [%2 + 8]`. Its parts point into the text.
struct PtxInstruction {
  llvm::StringRef predicate;                      ///< `!p`, or empty.
  llvm::SmallVector<llvm::StringRef, 6> words;    ///< `ld`, `shared`, `v2`, `f32`. Never empty.
  llvm::SmallVector<llvm::StringRef, 4> operands; ///< With their brackets or braces.

  llvm::StringRef name() const { return words.front(); }
  bool has(llvm::StringRef word) const { return llvm::is_contained(words, word); }
  /// Of what a load or a store moves; 0 if its type is not known.
  unsigned bytes() const;
};

/// Leaves out declarations, labels, comments and the braces of scopes. Any text is accepted.
std::vector<PtxInstruction> parsePtx(llvm::StringRef text);

} // namespace cudalint
