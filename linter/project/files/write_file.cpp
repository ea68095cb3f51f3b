#include "project/files/write_file.h"

#include "frontend/disk/atomic_write.h"
#include "model/byte_order_mark.h"
#include "project/files/text_file.h"

#include <llvm/Support/ConvertUTF.h>
#include <llvm/Support/EndianStream.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>

#include <unistd.h>

namespace cudalint {
namespace {

namespace fs = llvm::sys::fs;

/// A pipe or a device cannot be replaced.
llvm::Error writeInPlace(const std::string &path, llvm::StringRef bytes) {
  std::error_code error;
  llvm::raw_fd_ostream out(path, error);
  if (!error) {
    out << bytes;
    out.flush();
    error = out.error();
    out.clear_error();
  }
  return llvm::errorCodeToError(error);
}

struct Encoding {
  std::optional<llvm::endianness> utf16; ///< Other text is read and written byte for byte.
  bool hasMark = false;

  std::optional<std::string> encode(llvm::StringRef text) const {
    std::string marked = (hasMark ? byteOrderMark.str() : "") + text.str();
    if (!utf16)
      return marked;
    llvm::SmallVector<llvm::UTF16> units;
    if (!llvm::convertUTF8ToUTF16String(marked, units))
      return std::nullopt;
    std::string bytes;
    llvm::raw_string_ostream out(bytes);
    for (const llvm::UTF16 unit : units)
      llvm::support::endian::write<uint16_t>(out, unit, *utf16);
    return bytes;
  }
};

std::optional<Encoding> encodingThatTurns(llvm::StringRef text, llvm::StringRef intoBytes) {
  using enum llvm::endianness;
  for (const auto utf16 : {std::optional<llvm::endianness>(), {little}, {big}})
    for (const bool hasMark : {false, true})
      if (const Encoding encoding{utf16, hasMark}; encoding.encode(text) == intoBytes)
        return encoding;
  return std::nullopt;
}

} // namespace

llvm::Error writeFile(const std::string &path, llvm::StringRef bytes) {
  fs::file_status old;
  const bool exists = !fs::status(path, old);
  llvm::SmallString<256> target(path);
  if (exists && (!fs::is_regular_file(old) || fs::real_path(path, target)))
    return writeInPlace(path, bytes);
  if (exists && (!(old.permissions() & fs::all_write) || !fs::can_write(path)))
    return llvm::createStringError("it is read-only");
  const auto finish = [&](int descriptor) {
    if (exists) {
      // Only root may give a file away.
      std::ignore = fs::changeFileOwnership(descriptor, old.getUser(), old.getGroup());
      if (const std::error_code error = fs::setPermissions(descriptor, old.permissions()))
        return error;
    }
    return fsync(descriptor) == 0 ? std::error_code() : llvm::errnoAsErrorCode();
  };
  const unsigned permissions = exists ? fs::owner_all : fs::all_read | fs::all_write;
  return writeAtomically(target.str().str(), bytes, permissions, finish);
}

llvm::Error rewriteText(const std::string &path, llvm::StringRef before, llvm::StringRef after) {
  const auto old = llvm::MemoryBuffer::getFile(
      path, /*IsText=*/false, /*RequiresNullTerminator=*/false, /*IsVolatile=*/true);
  if (!old)
    return llvm::errorCodeToError(old.getError());
  const std::optional<Encoding> encoding = encodingThatTurns(before, (*old)->getBuffer());
  if (!encoding)
    return llvm::createStringError("it changed while it was checked");
  const std::optional<std::string> bytes = encoding->encode(after);
  if (!bytes)
    return llvm::createStringError("the new text cannot be written in its encoding");
  return writeFile(path, *bytes);
}

} // namespace cudalint
