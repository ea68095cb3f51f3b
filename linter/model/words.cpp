#include "model/words.h"

#include <llvm/ADT/StringExtras.h>

namespace cudalint {

llvm::SmallVector<std::string, 4> wordsOf(llvm::StringRef name) {
  llvm::SmallVector<std::string, 4> words(1);
  for (const auto [index, letter] : llvm::enumerate(name)) {
    const bool startsWord = llvm::isUpper(letter) && index > 0 &&
                            (llvm::isLower(name[index - 1]) ||
                             (index + 1 < name.size() && llvm::isLower(name[index + 1])));
    if (startsWord || !llvm::isAlpha(letter))
      words.emplace_back();
    if (llvm::isAlpha(letter))
      words.back() += llvm::toLower(letter);
  }
  return words;
}

bool isWidthOfModel(llvm::StringRef name) {
  const auto words = wordsOf(name);
  const auto has = [&](llvm::StringRef word) { return llvm::is_contained(words, word); };
  return has("hidden") || has("channels") || has("vocab") || (has("head") && has("size")) ||
         (has("dim") && !has("block") && !has("grid") && words.back() == "dim");
}

bool isUnshipped(llvm::StringRef path) {
  static constexpr llvm::StringLiteral names =
      "bench benchmark demo example gtest sample test testing unittest";
  const auto isMarker = [](llvm::StringRef word) {
    word.consume_back("s");
    return isListed(names, word);
  };
  // A file such as `grid_sample.cu` is named for what it computes.
  const size_t name = path.rfind('/') + 1;
  return llvm::any_of(wordsOf(path.take_front(name)), isMarker) ||
         llvm::any_of(wordsOf(path.substr(name)), [&](llvm::StringRef word) {
           return isMarker(word) && !word.starts_with("sample");
         });
}

bool isInnerMember(llvm::StringRef path) {
  return !path.ends_with(")") &&
         llvm::any_of(llvm::drop_begin(llvm::split(path, '.')), [](llvm::StringRef part) {
           const llvm::StringRef member = part.split('[').first;
           return member.starts_with('_') || member.ends_with('_') || member.starts_with("m_");
         });
}

} // namespace cudalint
