#include "fixes/source_text.h"

#include "model/tokens.h"

namespace cudalint {

llvm::StringRef textBefore(Place place) {
  return llvm::StringRef(place.file->text).take_front(place.begin);
}

llvm::StringRef lineBefore(Place place) {
  return textBefore(place).substr(textBefore(place).rfind('\n') + 1);
}

llvm::StringRef lineAfter(Place place) {
  return llvm::StringRef(place.file->text).substr(place.end).split('\n').first.rtrim('\r');
}

std::vector<Place> findWord(Place within, llvm::StringRef word) {
  std::vector<Place> found;
  Tokens tokens(within.text());
  while (const Token token = tokens.next()) {
    const auto begin = static_cast<uint32_t>(token.text.begin() - within.file->text.data());
    if (token.text == word)
      found.push_back({within.file, begin, static_cast<uint32_t>(begin + word.size())});
  }
  return found;
}

Place operatorOf(const Node &operation, llvm::StringRef sign) {
  const Place left = operation[0].place;
  const Place right = operation[1].place;
  if (!left || !operation.place.contains(left) || !operation.place.contains(right) ||
      left.end > right.begin)
    return {};
  const llvm::StringRef between = Place{left.file, left.end, right.begin}.text();
  if (between.ltrim(") \t\r\n").rtrim("( \t\r\n") != sign)
    return {};
  const auto begin = static_cast<uint32_t>(left.end + between.find(sign));
  return {left.file, begin, static_cast<uint32_t>(begin + sign.size())};
}

bool includes(const SourceFile &file, llvm::StringRef start) {
  return llvm::any_of(file.includedNames(),
                      [&](llvm::StringRef name) { return name.starts_with(start); });
}

} // namespace cudalint
