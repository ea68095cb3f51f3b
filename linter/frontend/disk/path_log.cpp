#include "frontend/disk/path_log.h"

#include <llvm/Support/VirtualFileSystem.h>

namespace cudalint {
namespace {

namespace vfs = llvm::vfs;

thread_local PathLog *currentLog = nullptr;

class RecordingFileSystem : public vfs::ProxyFileSystem {
public:
  RecordingFileSystem() : ProxyFileSystem(vfs::getRealFileSystem()) {}

  llvm::ErrorOr<vfs::Status> status(const llvm::Twine &path) override {
    logPath(path);
    return ProxyFileSystem::status(path);
  }
  bool exists(const llvm::Twine &path) override {
    logPath(path);
    return ProxyFileSystem::exists(path);
  }
  llvm::ErrorOr<std::unique_ptr<vfs::File>> openFileForRead(const llvm::Twine &path) override {
    logPath(path);
    return ProxyFileSystem::openFileForRead(path);
  }
  vfs::directory_iterator dir_begin(const llvm::Twine &folder, std::error_code &error) override {
    logPath(folder + "/");
    return ProxyFileSystem::dir_begin(folder, error);
  }
};

} // namespace

void logPath(const llvm::Twine &path) {
  if (currentLog)
    currentLog->paths.insert(path.str());
}

llvm::IntrusiveRefCntPtr<vfs::FileSystem> loggedDisk() {
  static const auto disk = llvm::makeIntrusiveRefCnt<RecordingFileSystem>();
  return disk;
}

bool existsOnLoggedDisk(const llvm::Twine &path) { return loggedDisk()->exists(path); }

PathLog::PathLog() { currentLog = this; }

PathLog::~PathLog() { currentLog = nullptr; }

} // namespace cudalint
