#include "frontend/disk/stamp.h"

#include <llvm/ADT/StringMap.h>

#include <optional>

#include <sys/stat.h>

namespace cudalint {
namespace {

constexpr int64_t nanosecondsPerSecond = 1'000'000'000;

std::optional<llvm::StringMap<Stamp>> memo;

int64_t nanoseconds(const timespec &time) {
  // Unsigned, because a file's time can be set to any year.
  return static_cast<int64_t>(static_cast<uint64_t>(time.tv_sec) * nanosecondsPerSecond +
                              time.tv_nsec);
}

Stamp lookAt(const std::string &path) {
  struct stat status{};
  if (stat(path.c_str(), &status) != 0)
    return {};
  if (S_ISDIR(status.st_mode) && !path.ends_with('/'))
    return {.size = 1};
  return {static_cast<uint64_t>(status.st_size), status.st_ino, nanoseconds(status.st_mtim),
          nanoseconds(status.st_ctim)};
}

} // namespace

bool Stamp::isSettled(std::chrono::system_clock::time_point readingBegan) const {
  using namespace std::chrono_literals;
  const bool keepsWholeSeconds = changedNanoseconds % nanosecondsPerSecond == 0;
  const std::chrono::milliseconds tick = keepsWholeSeconds ? 2000ms : 20ms;
  return std::chrono::nanoseconds(changedNanoseconds) + tick < readingBegan.time_since_epoch();
}

Stamp stampOnDisk(const std::string &path) {
  if (!memo)
    return lookAt(path);
  const auto [known, isNew] = memo->try_emplace(path);
  return isNew ? known->second = lookAt(path) : known->second;
}

StampMemo::StampMemo() { memo.emplace(); }

StampMemo::~StampMemo() { memo.reset(); }

} // namespace cudalint
