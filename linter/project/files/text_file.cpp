#include "project/files/text_file.h"

#include "model/byte_order_mark.h"
#include "project/files/unsaved_files.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>

namespace cudalint {
namespace {

llvm::Error checkSize(uint64_t bytes, uint64_t mostMegabytes) {
  if (bytes > mostMegabytes << 20)
    return llvm::createStringError("it is larger than the limit of " + llvm::Twine(mostMegabytes) +
                                   " MB");
  return llvm::Error::success();
}

llvm::Expected<std::string> textOf(llvm::StringRef bytes) {
  const std::optional<std::string> transcoded = transcodeUtf16(bytes);
  llvm::StringRef text = transcoded ? llvm::StringRef(*transcoded) : bytes;
  if (isBinary(text))
    return llvm::createStringError("it is a binary file");
  // Clang would see many lines, and everything else one.
  if (!text.contains('\n') && text.rtrim().contains('\r'))
    return llvm::createStringError("its lines end in CR alone; save it with LF or CRLF");
  text.consume_front(byteOrderMark);
  return text.str();
}

} // namespace

llvm::Expected<std::string> readText(const std::string &path, uint64_t mostMegabytes) {
  if (const UnsavedFiles::File *unsaved = UnsavedFiles::find(path)) {
    if (llvm::Error error = checkSize(unsaved->text.size(), mostMegabytes))
      return error;
    return textOf(unsaved->text);
  }
  llvm::sys::fs::file_status status;
  if (const std::error_code error = llvm::sys::fs::status(path, status))
    return llvm::errorCodeToError(error);
  if (!llvm::sys::fs::is_regular_file(status))
    return llvm::createStringError("it is not a regular file");
  if (llvm::Error error = checkSize(status.getSize(), mostMegabytes))
    return error;
  // Volatile: a mapped file that an editor truncates would kill the process.
  const auto buffer = llvm::MemoryBuffer::getFile(
      path, /*IsText=*/false, /*RequiresNullTerminator=*/true, /*IsVolatile=*/true);
  if (!buffer)
    return llvm::errorCodeToError(buffer.getError());
  return textOf((*buffer)->getBuffer());
}

std::string readTextOrNothing(const std::string &path) {
  return llvm::expectedToOptional(readText(path)).value_or("");
}

} // namespace cudalint
