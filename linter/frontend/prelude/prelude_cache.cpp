#include "frontend/prelude/prelude_cache.h"

#include "frontend/disk/atomic_write.h"
#include "frontend/disk/path_log.h"

#include <llvm/ADT/ScopeExit.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Endian.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/SmallVectorMemoryBuffer.h>
#include <llvm/Support/xxhash.h>

#include <chrono>
#include <map>
#include <mutex>
#include <thread>

#include <sys/file.h>
#include <sys/stat.h>

namespace cudalint {
namespace {

namespace fs = llvm::sys::fs;
using namespace std::chrono_literals;

// An entry is: the hash of all that follows (8 bytes), the size of the precompiled header (8), the
// precompiled header, a line with the first error, and a stamp line for each input.
constexpr size_t wordSize = 8;
constexpr size_t headerSize = 2 * wordSize;

constexpr auto longestWait = 20s; ///< For a builder that was stopped but not killed.

std::string stampOf(llvm::StringRef path) {
  struct stat status{};
  logPath(path);
  if (stat(path.str().c_str(), &status) != 0)
    return "absent\t" + path.str();
  // A tool can keep the size and put back the time of modification, but not that of the change.
  return (llvm::Twine(status.st_size) + " " + llvm::Twine(status.st_ino) + " " +
          llvm::Twine(status.st_ctim.tv_sec) + "." + llvm::Twine(status.st_ctim.tv_nsec) + "\t" +
          path)
      .str();
}

/// Opening a pipe would wait for its other end.
void removeUnlessRegular(const std::string &path) {
  if (fs::exists(path) && !fs::is_regular_file(path))
    std::remove(path.c_str());
}

/// In place, since a copy would add to a worker's peak of memory.
std::unique_ptr<llvm::MemoryBuffer> serialize(BuiltPrelude built) {
  llvm::SmallString<0> &entry = built.bytes;
  entry.insert(entry.begin(), headerSize, '\0');
  llvm::support::endian::write64le(&entry[wordSize], entry.size() - headerSize);
  entry += llvm::StringRef(built.firstError).split('\n').first;
  for (const std::string &input : built.inputs)
    entry += "\n" + stampOf(input);
  llvm::support::endian::write64le(entry.data(), llvm::xxh3_64bits(entry.substr(wordSize)));
  return std::make_unique<llvm::SmallVectorMemoryBuffer>(std::move(entry));
}

/// The kernel drops the lock when its holder dies, so a killed builder blocks nobody.
bool lock(int descriptor) {
  const auto deadline = std::chrono::steady_clock::now() + longestWait;
  while (flock(descriptor, LOCK_EX | LOCK_NB) != 0) {
    if (errno != EWOULDBLOCK || std::chrono::steady_clock::now() > deadline)
      return false;
    std::this_thread::sleep_for(10ms);
  }
  return true;
}

std::unique_ptr<PreludeEntry> readCurrent(const std::string &path) {
  auto entry = PreludeEntry::read(path);
  return entry && entry->isCurrent() ? std::move(entry) : nullptr;
}

std::unique_ptr<PreludeEntry> readOrBuild(const std::string &directory, uint64_t key,
                                          llvm::function_ref<BuiltPrelude()> build) {
  const std::string path = (directory + "/" + cacheFilePrefix + llvm::utohexstr(key, true)).str();
  removeUnlessRegular(path);
  if (auto entry = readCurrent(path))
    return entry;

  removeUnlessRegular(path + ".lock");
  int descriptor = -1;
  if (fs::create_directories(directory) ||
      fs::openFileForWrite(path + ".lock", descriptor, fs::CD_OpenAlways))
    return std::make_unique<PreludeEntry>(build());
  const llvm::scope_exit unlock([&] { std::ignore = fs::closeFile(descriptor); });
  const bool isLocked = lock(descriptor);
  if (auto entry = readCurrent(path))
    return entry;

  auto entry = std::make_unique<PreludeEntry>(build());
  if (isLocked)
    entry->write(path);
  return entry;
}

} // namespace

PreludeEntry::PreludeEntry(BuiltPrelude built) : PreludeEntry(serialize(std::move(built))) {}

PreludeEntry::PreludeEntry(std::unique_ptr<llvm::MemoryBuffer> stored) : stored(std::move(stored)) {
  const llvm::StringRef entry = this->stored->getBuffer();
  precompiled = entry.substr(headerSize, llvm::support::endian::read64le(entry.data() + wordSize));
  std::tie(error, stamps) = entry.substr(headerSize + precompiled.size()).split('\n');
}

std::unique_ptr<PreludeEntry> PreludeEntry::read(const std::string &path) {
  auto stored =
      llvm::MemoryBuffer::getFile(path, /*IsText=*/false, /*RequiresNullTerminator=*/false);
  if (!stored)
    return nullptr;
  const llvm::StringRef entry = (*stored)->getBuffer();
  if (entry.size() < headerSize || llvm::support::endian::read64le(entry.bytes_begin()) !=
                                       llvm::xxh3_64bits(entry.drop_front(wordSize)))
    return nullptr;
  return std::unique_ptr<PreludeEntry>(new PreludeEntry(std::move(*stored)));
}

bool PreludeEntry::isCurrent() const {
  return llvm::all_of(llvm::split(stamps, '\n'), [](llvm::StringRef stamp) {
    return stamp.empty() || stamp == stampOf(stamp.split('\t').second);
  });
}

void PreludeEntry::write(const std::string &path) const {
  writeCacheFile(path, stored->getBuffer());
}

std::shared_ptr<const PreludeEntry> cachedPrelude(const std::string &directory, uint64_t key,
                                                  llvm::function_ref<BuiltPrelude()> build) {
  static std::mutex mutex;
  static std::map<std::pair<std::string, uint64_t>, std::shared_ptr<const PreludeEntry>> loaded;
  const std::scoped_lock guard(mutex);
  auto &entry = loaded[{directory, key}];
  if (!entry || !entry->isCurrent())
    entry = directory.empty() ? std::make_unique<PreludeEntry>(build())
                              : readOrBuild(directory, key, build);
  return entry;
}

} // namespace cudalint
