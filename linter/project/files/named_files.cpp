#include "project/files/named_files.h"

#include "project/files/text_file.h"
#include "project/files/write_file.h"

namespace cudalint {

llvm::Expected<std::string> readNamedFile(const std::string &path, uint64_t mostMegabytes) {
  llvm::Expected<std::string> text = readText(path, mostMegabytes);
  if (!text)
    return llvm::createStringError(path + ": " + llvm::toString(text.takeError()));
  return text;
}

llvm::Error writeNamedFile(const std::string &path, llvm::StringRef bytes) {
  if (llvm::Error error = writeFile(path, bytes))
    return llvm::createStringError(path + " was not written: " + llvm::toString(std::move(error)));
  return llvm::Error::success();
}

} // namespace cudalint
