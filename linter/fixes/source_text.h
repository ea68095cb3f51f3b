// Finds in the text of a file what the model gives no place for.
#pragma once

#include "model/module.h"

namespace cudalint {

/// All of the file before `place`.
llvm::StringRef textBefore(Place place);

/// Where `word` stands in `within`, other than in comments and literals.
std::vector<Place> findWord(Place within, llvm::StringRef word);
inline bool hasWord(Place within, llvm::StringRef word) { return !findWord(within, word).empty(); }

/// Where a binary operation's `sign` is written. Empty if a macro's body supplies it.
Place operatorOf(const Node &operation, llvm::StringRef sign);

} // namespace cudalint
