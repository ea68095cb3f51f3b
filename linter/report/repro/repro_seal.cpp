#include "report/repro/repro_seal.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/xxhash.h>

namespace cudalint {
namespace {

constexpr llvm::StringLiteral signature = " Written by cudalint --repro";

} // namespace

std::string sealed(llvm::StringRef comment, llvm::StringRef body) {
  const std::string checksum = llvm::utohexstr(llvm::xxh3_64bits(body), /*LowerCase=*/true);
  return (comment + signature + ", which will not replace it once it is edited (" + checksum +
          ").\n" + body)
      .str();
}

bool isSealed(llvm::StringRef text) {
  return text == sealed(text.split(' ').first, text.split('\n').second);
}

bool startsLikeRepro(llvm::StringRef text) { return text.ltrim("/#").starts_with(signature); }

} // namespace cudalint
