#include "project/files/stamp.h"

#include "project/files/unsaved_files.h"

#include <llvm/Support/xxhash.h>

#include <sys/stat.h>

namespace cudalint {
namespace {

constexpr int64_t nanosecondsPerSecond = 1'000'000'000;

int64_t nanoseconds(const timespec &time) {
  // Unsigned, because a file's time can be set to any year.
  return static_cast<int64_t>(static_cast<uint64_t>(time.tv_sec) * nanosecondsPerSecond +
                              time.tv_nsec);
}

} // namespace

bool Stamp::isSettled(std::chrono::system_clock::time_point readingBegan) const {
  using namespace std::chrono_literals;
  const bool keepsWholeSeconds = changedNanoseconds % nanosecondsPerSecond == 0;
  const std::chrono::milliseconds tick = keepsWholeSeconds ? 2000ms : 20ms;
  return std::chrono::nanoseconds(changedNanoseconds) + tick < readingBegan.time_since_epoch();
}

Stamp stampOnDisk(const std::string &path) {
  struct stat status{};
  if (stat(path.c_str(), &status) != 0)
    return {};
  if (S_ISDIR(status.st_mode) && !path.ends_with('/'))
    return {.size = 1};
  return {static_cast<uint64_t>(status.st_size), status.st_ino, nanoseconds(status.st_mtim),
          nanoseconds(status.st_ctim)};
}

Stamp stampOf(const std::string &path) {
  const Stamp onDisk = stampOnDisk(path);
  if (const UnsavedFiles::File *unsaved = UnsavedFiles::find(path, onDisk))
    return {.size = unsaved->text.size(), .inode = llvm::xxh3_64bits(unsaved->text)};
  return onDisk;
}

} // namespace cudalint
