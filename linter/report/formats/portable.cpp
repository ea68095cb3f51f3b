#include "report/formats/portable.h"

#include "report/printable.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/ConvertUTF.h>
#include <llvm/Support/FileSystem.h>

namespace cudalint {
namespace {

/// Zero if `text` does not start with a UTF-8 character.
size_t characterLength(llvm::StringRef text) {
  return llvm::getUTF8SequenceSize(text.bytes_begin(), text.bytes_end());
}

unsigned characterColumn(llvm::StringRef line, unsigned byteColumn) {
  unsigned column = std::max(byteColumn, 1U);
  for (line = line.take_front(column - 1); !line.empty();) {
    const size_t length = std::max<size_t>(characterLength(line), 1);
    column -= length - 1;
    line = line.drop_front(length);
  }
  return column;
}

} // namespace

std::string asUtf8(llvm::StringRef text) {
  std::string result;
  while (!text.empty()) {
    const size_t length = characterLength(text);
    if (const unsigned char byte = text.front(); length == 0)
      result += {static_cast<char>(0xC0 | byte >> 6), static_cast<char>(0x80 | (byte & 0x3F))};
    result += text.take_front(length);
    text = text.drop_front(std::max<size_t>(length, 1));
  }
  return result;
}

std::string percentEncoded(llvm::StringRef text, llvm::function_ref<bool(char)> isSpecial) {
  std::string result;
  for (const char &byte : text)
    result += isSpecial(byte) ? "%" + llvm::toHex({&byte, 1}) : std::string(1, byte);
  return result;
}

Location inCharacters(const Location &location, Sources &sources) {
  Location result = location;
  result.column = characterColumn(sources.line(location), location.column);
  result.endColumn =
      characterColumn(sources.line({location.path, location.endLine}), location.endColumn);
  return result;
}

Location firstLineOf(const Location &location, Sources &sources) {
  Location result = location;
  result.line = result.endLine = std::max(location.line, 1U);
  result.column = std::max(location.column, 1U);
  if (location.endLine != location.line)
    result.endColumn = sources.line(location).size() + 1;
  result.endColumn = std::max(result.endColumn, result.column + 1);
  return result;
}

std::string pathInRepository(const std::string &path, llvm::StringRef root) {
  llvm::SmallString<256> target;
  const bool isInside =
      !llvm::sys::fs::real_path(path, target) && target.starts_with((root + "/").str());
  return displayPath(isInside ? target.str() : llvm::StringRef(path), root);
}

} // namespace cudalint
