// `llvm::writeToOutput` names its temporary file from the start and trusts a signal handler to
// remove it, which a killed worker never runs. It also lets all read a private file for a while.
#include "frontend/disk/atomic_write.h"

#include <llvm/ADT/ScopeExit.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/raw_ostream.h>

#include <fcntl.h>
#include <unistd.h>

#include <csignal>
#include <random>

namespace cudalint {
namespace {

namespace fs = llvm::sys::fs;

/// Named like a cache file, so that pruning takes one that a killed run left.
std::string temporaryNameIn(const std::string &folder) {
  std::random_device random;
  return folder + "/" + cacheFilePrefix.str() + std::to_string(random()) + "-" +
         std::to_string(random()) + ".tmp";
}

/// Such a file goes with its process. Negative where the system cannot make one, or name it later.
int openNameless(const std::string &folder, unsigned permissions) {
  if (!fs::exists("/proc/self/fd"))
    return -1;
  return open(folder.c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, permissions);
}

std::error_code giveName(int descriptor, const std::string &name) {
  const std::string nameless = "/proc/self/fd/" + std::to_string(descriptor);
  return linkat(AT_FDCWD, nameless.c_str(), AT_FDCWD, name.c_str(), AT_SYMLINK_FOLLOW) == 0
             ? std::error_code()
             : llvm::errnoAsErrorCode();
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
  // An interrupt waits until the file is in its place, or gone.
  sigset_t all;
  sigset_t before;
  sigfillset(&all);
  pthread_sigmask(SIG_BLOCK, &all, &before);
  const llvm::scope_exit unblock([&] { pthread_sigmask(SIG_SETMASK, &before, nullptr); });

  const std::string folder =
      llvm::sys::path::has_parent_path(path) ? llvm::sys::path::parent_path(path).str() : ".";
  const std::string temporary = temporaryNameIn(folder);
  int descriptor = openNameless(folder, permissions);
  const bool isNameless = descriptor >= 0;
  if (!isNameless)
    descriptor = open(temporary.c_str(), O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, permissions);
  if (descriptor < 0)
    return llvm::errorCodeToError(llvm::errnoAsErrorCode());
  std::error_code error = writeAll(descriptor, bytes);
  if (!error && finish)
    error = finish(descriptor);
  if (!error && isNameless)
    error = giveName(descriptor, temporary);
  if (close(descriptor) != 0 && !error)
    error = llvm::errnoAsErrorCode();
  if (!error)
    error = fs::rename(temporary, path);
  if (error)
    std::ignore = fs::remove(temporary);
  return llvm::errorCodeToError(error);
}

void writeCacheFile(const std::string &path, llvm::StringRef bytes) {
  if (!fs::create_directories(llvm::sys::path::parent_path(path)))
    llvm::consumeError(writeAtomically(path, bytes, fs::owner_read | fs::owner_write));
}

} // namespace cudalint
