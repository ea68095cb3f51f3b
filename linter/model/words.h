// Names count only as whole words.
#pragma once

#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/StringExtras.h>

#include <string>

namespace cudalint {

inline bool isInName(char byte) { return llvm::isAlnum(byte) || byte == '_'; }

/// Whether a word is among those of a list with blanks between them.
inline bool isListed(llvm::StringRef list, llvm::StringRef word) {
  return llvm::is_contained(llvm::split(list, ' '), word);
}

/// In lower case, as in "gpu", "err" and "chk" of `gpuErr_chk`, or "cuda" and "check" of
/// `CUDACheck`.
llvm::SmallVector<std::string, 4> wordsOf(llvm::StringRef name);

/// Whether it is named as `hidden_size`, `head_dim` or `channels` is.
bool isWidthOfModel(llvm::StringRef name);

/// Whether a path has a word such as "tests" or "bench", so that its code reaches no user.
bool isUnshipped(llvm::StringRef path);

/// Whether a path leads through a member that is named as a private one, as in `x.shape_[0]`.
bool isInnerMember(llvm::StringRef path);

/// The `rows` of `matrix->shape.rows`.
inline llvm::StringRef lastNameOf(llvm::StringRef path) {
  return path.substr(path.find_last_of(".>") + 1);
}

} // namespace cudalint
