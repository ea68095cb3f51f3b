// Finds in the text of a file what the model gives no place for.
#pragma once

#include "model/module.h"

namespace cudalint {

/// All of the file before `place`.
llvm::StringRef textBefore(Place place);
/// What else stands on the first line of `place`, and on its last.
llvm::StringRef lineBefore(Place place);
llvm::StringRef lineAfter(Place place);

/// Where `word` stands in `within`, other than in comments and literals.
std::vector<Place> findWord(Place within, llvm::StringRef word);
inline bool hasWord(Place within, llvm::StringRef word) { return !findWord(within, word).empty(); }

/// Where a binary operation's `sign` is written. Empty if a macro's body supplies it.
Place operatorOf(const Node &operation, llvm::StringRef sign);

/// Whether the file has an `#include` of a header whose name starts with `start`.
bool includes(const SourceFile &file, llvm::StringRef start);

} // namespace cudalint
