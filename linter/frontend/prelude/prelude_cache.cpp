#include "frontend/prelude/prelude_cache.h"

#include "frontend/disk/atomic_write.h"
#include "frontend/disk/path_log.h"
#include "frontend/disk/stamp.h"

#include <llvm/ADT/ScopeExit.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Endian.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/SmallVectorMemoryBuffer.h>
#include <llvm/Support/xxhash.h>

#include <chrono>
#include <map>
#include <thread>

#include <sys/file.h>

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
  logPath(path);
  const Stamp stamp = stampOnDisk(path.str());
  return (llvm::Twine(stamp.size) + " " + llvm::Twine(stamp.inode) + " " +
          llvm::Twine(stamp.changedNanoseconds) + "\t" + path)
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

std::unique_ptr<PreludeEntry> readOrBuild(const std::string &directory, const std::string &path,
                                          llvm::function_ref<BuiltPrelude()> build) {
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

/// By their paths.
std::map<std::string, std::shared_ptr<const PreludeEntry>> &held() {
  static std::map<std::string, std::shared_ptr<const PreludeEntry>> entries;
  return entries;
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
  std::unique_ptr<PreludeEntry> whole(new PreludeEntry(std::move(*stored)));
  whole->path = path;
  return whole;
}

bool PreludeEntry::isCurrent() const {
  return llvm::all_of(llvm::split(stamps, '\n'), [](llvm::StringRef stamp) {
    return stamp.empty() || stamp == stampOf(stamp.split('\t').second);
  });
}

void PreludeEntry::write(const std::string &file) {
  writeCacheFile(file, stored->getBuffer());
  path = file;
}

std::shared_ptr<const PreludeEntry> cachedPrelude(const std::string &directory, uint64_t key,
                                                  llvm::function_ref<BuiltPrelude()> build) {
  const std::string path = (directory + "/" + cacheFilePrefix + llvm::utohexstr(key, true)).str();
  std::shared_ptr<const PreludeEntry> &entry = held()[path];
  if (!entry || !entry->isCurrent())
    entry = directory.empty() ? std::make_unique<PreludeEntry>(build())
                              : readOrBuild(directory, path, build);
  return entry;
}

void holdPrelude(const std::string &path) {
  if (!held().contains(path) && fs::is_regular_file(path))
    held()[path] = readCurrent(path);
}

} // namespace cudalint
