#include "project/files/write_file.h"

#include "project/files/paths.h"
#include "project/files/text_file.h"

#include <llvm/Support/ConvertUTF.h>
#include <llvm/Support/EndianStream.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>

#include <unistd.h>

namespace cudalint {
namespace {

namespace fs = llvm::sys::fs;

std::error_code writeAll(llvm::raw_fd_ostream &out, llvm::StringRef bytes) {
  out << bytes;
  out.flush();
  const std::error_code error = out.error();
  out.clear_error();
  return error;
}

/// A pipe or a device cannot be replaced.
llvm::Error writeInPlace(const std::string &path, llvm::StringRef bytes) {
  std::error_code error;
  llvm::raw_fd_ostream out(path, error);
  return llvm::errorCodeToError(error ? error : writeAll(out, bytes));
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
  // Every % in the name of a temporary file is replaced, so its folder cannot be part of that name.
  llvm::SmallString<32> name;
  fs::createUniquePath(".cudalint-%%%%%%%%%%%%", name, /*MakeAbsolute=*/false);
  const std::string temporary = joinPath(parentOf(target), name);
  int descriptor = -1;
  if (const std::error_code error = fs::openFileForWrite(temporary, descriptor, fs::CD_CreateNew))
    return llvm::errorCodeToError(error);
  llvm::raw_fd_ostream out(descriptor, /*shouldClose=*/true);
  std::error_code error;
  if (exists) {
    // Only root may give a file away.
    std::ignore = fs::changeFileOwnership(descriptor, old.getUser(), old.getGroup());
    error = fs::setPermissions(descriptor, old.permissions());
  }
  if (!error)
    error = writeAll(out, bytes);
  if (!error && fsync(descriptor) != 0)
    error = llvm::errnoAsErrorCode();
  if (!error)
    error = fs::rename(temporary, target);
  if (error)
    std::ignore = fs::remove(temporary);
  return llvm::errorCodeToError(error);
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
