#pragma once

#include <llvm/ADT/StringRef.h>

#include <cstdint>

namespace cudalint {

enum class FileKind : uint8_t { Other, CudaSource, CudaHeader, Source, Header };

FileKind kindOf(llvm::StringRef path);
inline bool isSource(FileKind kind) {
  return kind == FileKind::CudaSource || kind == FileKind::Source;
}
inline bool isHeader(FileKind kind) {
  return kind == FileKind::CudaHeader || kind == FileKind::Header;
}
inline bool isCuda(FileKind kind) {
  return kind == FileKind::CudaSource || kind == FileKind::CudaHeader;
}

} // namespace cudalint
