#include "frontend/compiler/encoding.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/Support/ConvertUTF.h>
#include <llvm/Support/Endian.h>

#include <vector>

namespace cudalint {
namespace {

std::optional<llvm::endianness> byteOrderOf(llvm::StringRef bytes) {
  if (bytes.starts_with("\xff\xfe"))
    return llvm::endianness::little;
  if (bytes.starts_with("\xfe\xff"))
    return llvm::endianness::big;
  // With no mark: source text opens in ASCII, so every other byte is zero.
  if (bytes.size() < 4 || (bytes[0] == 0) == (bytes[1] == 0) || (bytes[0] == 0) != (bytes[2] == 0))
    return std::nullopt;
  return bytes[0] == 0 ? llvm::endianness::big : llvm::endianness::little;
}

} // namespace

std::optional<std::string> transcodeUtf16(llvm::StringRef bytes) {
  const auto order = byteOrderOf(bytes);
  if (!order)
    return std::nullopt;
  std::vector<llvm::UTF16> units;
  for (; bytes.size() >= 2; bytes = bytes.drop_front(2))
    units.push_back(llvm::support::endian::read16(bytes.bytes_begin(), *order));
  std::string text;
  if (!llvm::convertUTF16ToUTF8String(units, text))
    return std::nullopt;
  return text;
}

bool isBinary(llvm::StringRef bytes) {
  constexpr size_t bytesThatShowIt = 8000;
  return bytes.take_front(bytesThatShowIt).contains('\0');
}

} // namespace cudalint
