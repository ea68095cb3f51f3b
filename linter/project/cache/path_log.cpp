// The linker sends LLVM's three ways of looking at a path through here: see cmake/Wrap.cmake.
// Unlike a list kept by the frontend, this cannot miss a look-up that is added later.
#include "project/cache/path_log.h"

#include <llvm/Support/FileSystem.h>

namespace cudalint {

namespace fs = llvm::sys::fs;

std::error_code realStatus(const llvm::Twine &, fs::file_status &, bool) asm("__real_" LLVM_STATUS);
std::error_code realAccess(const llvm::Twine &, fs::AccessMode) asm("__real_" LLVM_ACCESS);
std::error_code realList(fs::detail::DirIterState &, llvm::StringRef,
                         bool) asm("__real_" LLVM_LIST);

std::error_code loggedStatus(const llvm::Twine &path, fs::file_status &status,
                             bool follow) asm("__wrap_" LLVM_STATUS);
std::error_code loggedAccess(const llvm::Twine &path,
                             fs::AccessMode mode) asm("__wrap_" LLVM_ACCESS);
std::error_code loggedList(fs::detail::DirIterState &state, llvm::StringRef folder,
                           bool follow) asm("__wrap_" LLVM_LIST);

namespace {

thread_local PathLog *currentLog = nullptr;

void logPath(const llvm::Twine &path) {
  if (currentLog)
    currentLog->paths.insert(path.str());
}

} // namespace

std::error_code loggedStatus(const llvm::Twine &path, fs::file_status &status, bool follow) {
  logPath(path);
  return realStatus(path, status, follow);
}

std::error_code loggedAccess(const llvm::Twine &path, fs::AccessMode mode) {
  logPath(path);
  return realAccess(path, mode);
}

std::error_code loggedList(fs::detail::DirIterState &state, llvm::StringRef folder, bool follow) {
  logPath(folder + "/");
  return realList(state, folder, follow);
}

PathLog::PathLog() { currentLog = this; }

PathLog::~PathLog() { currentLog = nullptr; }

} // namespace cudalint
