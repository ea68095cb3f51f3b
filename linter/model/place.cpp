#include "model/place.h"

#include <llvm/ADT/StringExtras.h>

#include <tuple>

namespace cudalint {
namespace {

std::pair<unsigned, unsigned> lineAndColumn(const SourceFile &file, uint32_t offset) {
  std::vector<uint32_t> &starts = file.lineStarts;
  if (starts.empty())
    for (const llvm::StringRef line : llvm::split(file.text, '\n'))
      starts.push_back(static_cast<uint32_t>(line.data() - file.text.data()));
  offset = std::min(offset, static_cast<uint32_t>(file.text.size()));
  const auto line = static_cast<unsigned>(llvm::upper_bound(starts, offset) - starts.begin());
  return {line, offset - starts[line - 1] + 1};
}

bool continuesCharacter(char byte) { return (static_cast<unsigned char>(byte) & 0xC0) == 0x80; }

/// The `load` of `load<4>(a, b)`, if the code is just one call.
llvm::StringRef calleeOf(llvm::StringRef code) {
  const llvm::StringRef name =
      code.take_while([](char byte) { return llvm::isAlnum(byte) || byte == '_' || byte == ':'; });
  code = code.drop_front(name.size());
  if (code.starts_with("<"))
    code = code.substr(code.find(">(")).substr(1);
  if (!code.starts_with("("))
    return "";
  int depth = 0;
  for (const auto [index, byte] : llvm::enumerate(code))
    if (byte == '(')
      ++depth;
    else if (byte == ')' && --depth == 0)
      return index + 1 == code.size() ? name : "";
  return "";
}

} // namespace

llvm::ArrayRef<std::string> SourceFile::includedNames() const {
  if (!std::exchange(areIncludesListed, true))
    for (llvm::StringRef rest : llvm::drop_begin(llvm::split(text, "#include")))
      if (rest = rest.ltrim(" \t"); rest.consume_front("<") || rest.consume_front("\""))
        includes.push_back(rest.substr(0, rest.find_first_of(">\"\n")).str());
  return includes;
}

bool Place::operator<(const Place &other) const {
  const auto key = [](const Place &place) {
    return std::tuple(place.file ? llvm::StringRef(place.file->path) : "", place.begin, place.end);
  };
  return file == other.file ? std::tie(begin, end) < std::tie(other.begin, other.end)
                            : key(*this) < key(other);
}

llvm::StringRef Place::text() const {
  return file ? llvm::StringRef(file->text).slice(begin, end) : "";
}

std::string Place::spelling() const {
  constexpr size_t longest = 60;
  std::string result;
  for (const char byte : text()) {
    if (result.size() >= longest && !continuesCharacter(byte)) {
      const llvm::StringRef callee = calleeOf(text());
      return callee.empty() || callee.size() > longest ? result + "..." : callee.str() + "(...)";
    }
    if (!llvm::isSpace(byte))
      result += byte;
    else if (!result.empty() && result.back() != ' ')
      result += ' ';
  }
  return result;
}

Location Place::locate() const {
  if (!file)
    return {};
  const auto [line, column] = lineAndColumn(*file, begin);
  const auto [endLine, endColumn] = lineAndColumn(*file, end);
  return {file->path, line, column, endLine, endColumn};
}

} // namespace cudalint
