#include "cli/log_input.h"

#include "project/files/text_file.h"

#include <llvm/ADT/ScopeExit.h>
#include <llvm/Support/FileSystem.h>

namespace cudalint {
namespace {

namespace fs = llvm::sys::fs;

/// `readNativeFileToEOF` has no limit on the size.
llvm::Expected<std::string> readAll(fs::file_t file) {
  std::string text;
  std::vector<char> buffer(size_t{1} << 16);
  while (text.size() <= largestFileMegabytes << 20) {
    llvm::Expected<size_t> count = fs::readNativeFile(file, buffer);
    if (!count)
      return count.takeError();
    if (*count == 0) {
      std::erase(text, '\0'); // Enough to read the ASCII in UTF-16.
      return text;
    }
    text.append(buffer.data(), *count);
  }
  return llvm::createStringError("the log is larger than the limit of " +
                                 llvm::Twine(largestFileMegabytes) + " MB");
}

llvm::Expected<std::string> readFile(const std::string &path) {
  llvm::Expected<fs::file_t> file = fs::openNativeFileForRead(path);
  if (!file)
    return file.takeError();
  const llvm::scope_exit close([&] { std::ignore = fs::closeFile(*file); });
  return readAll(*file);
}

} // namespace

llvm::Expected<std::string> readLog(const std::string &path) {
  if (path == "-")
    return readAll(fs::getStdinHandle());
  llvm::Expected<std::string> text = readFile(path);
  if (!text)
    return llvm::createStringError(path + ": " + llvm::toString(text.takeError()));
  return text;
}

} // namespace cudalint
