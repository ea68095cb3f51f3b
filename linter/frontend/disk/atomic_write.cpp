// `llvm::writeToOutput` is made of the same `TempFile`, but hides it, so that a private file would
// be readable by all until its permissions were put back.
#include "frontend/disk/atomic_write.h"

#include <llvm/ADT/ScopeExit.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Signals.h>
#include <llvm/Support/raw_ostream.h>

#include <fcntl.h>
#include <unistd.h>

namespace cudalint {
namespace {

namespace fs = llvm::sys::fs;

/// Named like a cache file, so that pruning takes one that a killed run left.
llvm::Expected<fs::TempFile> createTemporaryIn(const llvm::Twine &folder, unsigned permissions) {
  return fs::TempFile::create(folder + "/" + cacheFilePrefix + "%%%%%%%%%%%%.tmp", permissions);
}

std::error_code writeAll(int descriptor, llvm::StringRef bytes) {
  llvm::raw_fd_ostream out(descriptor, /*shouldClose=*/false, /*unbuffered=*/true);
  out << bytes;
  const std::error_code error = out.error();
  out.clear_error();
  return error;
}

} // namespace

llvm::Error writeAtomically(const std::string &path, llvm::StringRef bytes, unsigned permissions,
                            llvm::function_ref<std::error_code(int)> finish) {
  std::string folder = path.find('/') == std::string::npos ? "." : path.substr(0, path.rfind('/'));
  int folderDescriptor = -1;
  const llvm::scope_exit cleanUp([&] {
    if (folderDescriptor >= 0)
      close(folderDescriptor);
    // A temporary file makes LLVM take over the signals, even those that we ignore.
    llvm::sys::unregisterHandlers();
  });
  // Every % in a temporary file's path is replaced, so such a folder needs another name.
  if (folder.find('%') != std::string::npos) {
    folderDescriptor = open(folder.c_str(), O_PATH | O_DIRECTORY | O_CLOEXEC);
    if (folderDescriptor < 0)
      return llvm::errorCodeToError(llvm::errnoAsErrorCode());
    folder = "/proc/self/fd/" + std::to_string(folderDescriptor);
  }
  llvm::Expected<fs::TempFile> temporary = createTemporaryIn(folder, permissions);
  if (!temporary)
    return temporary.takeError();
  std::error_code error = writeAll(temporary->FD, bytes);
  if (!error && finish)
    error = finish(temporary->FD);
  // `keep` would fall back on a copy, which can stop halfway.
  if (!error)
    error = fs::rename(temporary->TmpName, path);
  llvm::consumeError(error ? temporary->discard() : temporary->keep());
  return llvm::errorCodeToError(error);
}

void writeCacheFile(const std::string &path, llvm::StringRef bytes) {
  if (!fs::create_directories(llvm::sys::path::parent_path(path)))
    llvm::consumeError(writeAtomically(path, bytes, fs::owner_read | fs::owner_write));
}

} // namespace cudalint
