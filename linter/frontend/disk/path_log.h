#pragma once

#include <llvm/ADT/IntrusiveRefCntPtr.h>
#include <llvm/ADT/Twine.h>

#include <set>
#include <string>

namespace llvm::vfs {
class FileSystem;
} // namespace llvm::vfs

namespace cudalint {

/// The real file system. The front end must look at the disk through this and nothing else, or a
/// cached result will outlive a change.
llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> loggedDisk();
bool existsOnLoggedDisk(const llvm::Twine &path);
/// For a look at the disk that `loggedDisk` cannot take.
void logPath(const llvm::Twine &path);

/// While it lives, collects every path that this thread asks `loggedDisk` about, found or not. A
/// folder that is listed ends in `/`. These are all that a parse can depend on: the headers that it
/// read, the inputs of the precompiled ones, and each place where it looked and found nothing.
class PathLog {
public:
  PathLog();
  PathLog(const PathLog &) = delete;
  PathLog &operator=(const PathLog &) = delete;
  ~PathLog();

  std::set<std::string> paths;
};

} // namespace cudalint
