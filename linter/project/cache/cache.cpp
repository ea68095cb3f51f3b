#include "project/cache/cache.h"

#include "frontend/disk/atomic_write.h"
#include "project/files/paths.h"
#include "project/files/unsaved_files.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/CachePruning.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Process.h>
#include <llvm/Support/xxhash.h>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <map>

namespace cudalint {
namespace {

namespace fs = llvm::sys::fs;

constexpr size_t digestLength = 32;
/// Nothing else is trimmed or removed: the root may be a link to a folder with other uses.
constexpr llvm::StringLiteral entryFolder = "entries";
constexpr llvm::StringLiteral preludeFolder = "headers";
/// Marks an older layout, whose files `pruneCache` would not know for a cache's.
constexpr llvm::StringLiteral olderLayoutMarker = "last-trimmed";

std::string digestOf(llvm::StringRef bytes) {
  const llvm::XXH128_hash_t hash = llvm::xxh3_128bits(llvm::arrayRefFromStringRef(bytes));
  return llvm::utohexstr(hash.high64, /*LowerCase=*/true, digestLength / 2) +
         llvm::utohexstr(hash.low64, /*LowerCase=*/true, digestLength / 2);
}

using FileSizes = std::map<std::string, uint64_t>;

FileSizes filesIn(const std::string &root, llvm::ArrayRef<llvm::StringRef> folders) {
  FileSizes files;
  for (const llvm::StringRef folder : folders) {
    std::error_code error;
    for (fs::directory_iterator entry(joinPath(root, folder), error, /*follow_symlinks=*/false),
         end;
         !error && entry != end; entry.increment(error))
      if (const auto status = entry->status(); status && fs::is_regular_file(*status))
        files[entry->path()] = status->getSize();
  }
  return files;
}

uint64_t totalSize(const FileSizes &files) { return llvm::sum_of(llvm::make_second_range(files)); }

void prune(const std::string &folder, uint64_t limitBytes) {
  using namespace std::chrono_literals;
  llvm::pruneCache(folder, {.Interval = 1min,
                            .Expiration = 30 * 24h,
                            .MaxSizePercentageOfAvailableSpace = 0,
                            // Zero would mean no limit.
                            .MaxSizeBytes = std::max<uint64_t>(limitBytes, 1)});
}

void removeOlderLayout(const std::string &root) {
  if (fs::remove(joinPath(root, olderLayoutMarker), /*IgnoreNonExisting=*/false))
    return;
  for (const auto &[path, size] : filesIn(root, {entryFolder, preludeFolder}))
    if (!llvm::sys::path::filename(path).starts_with(cacheFilePrefix))
      std::ignore = fs::remove(path);
}

} // namespace

Cache::Cache(std::string folder)
    : root(std::move(folder)), programIdentity(encode(stampOf("/proc/self/exe"))) {
  if (programIdentity == encode(Stamp()))
    root.clear();
}

Cache Cache::ofUser() {
  // `path::cache_directory` would take an empty or relative value, which XDG says to ignore.
  llvm::SmallString<128> folder(llvm::sys::Process::GetEnv("XDG_CACHE_HOME").value_or(""));
  if (!folder.starts_with("/")) {
    if (!llvm::sys::path::home_directory(folder) || !folder.starts_with("/"))
      return Cache();
    llvm::sys::path::append(folder, ".cache");
  }
  return Cache(joinPath(folder, "cudalint"));
}

std::string Cache::entryPath(llvm::StringRef key) const {
  return joinPath(joinPath(root, entryFolder),
                  cacheFilePrefix.str() + digestOf(programIdentity + key.str()));
}

std::string Cache::folderForHeaders() const {
  return isEnabled() ? joinPath(root, preludeFolder) : "";
}

std::optional<std::string> Cache::load(llvm::StringRef key) const {
  const std::string path = entryPath(key);
  if (!isEnabled() || !fs::is_regular_file(path))
    return std::nullopt;
  const auto buffer = llvm::MemoryBuffer::getFile(
      path, /*IsText=*/false, /*RequiresNullTerminator=*/true, /*IsVolatile=*/true);
  if (!buffer)
    return std::nullopt;
  llvm::StringRef value = (*buffer)->getBuffer();
  if (!value.consume_front(digestOf(key)) ||
      !value.consume_front(digestOf(value.substr(digestLength))))
    return std::nullopt;
  utimensat(AT_FDCWD, path.c_str(), nullptr, 0);
  return value.str();
}

void Cache::store(llvm::StringRef key, llvm::StringRef value) const {
  if (isEnabled())
    writeCacheFile(entryPath(key), digestOf(key) + digestOf(value) + value.str());
}

llvm::Error Cache::checkWritable() const {
  if (!isEnabled())
    return llvm::Error::success();
  for (const llvm::StringRef name : {entryFolder, preludeFolder}) {
    const std::string probe = joinPath(joinPath(root, name), cacheFilePrefix.str() + "probe");
    if (const std::error_code error = fs::create_directories(parentOf(probe)))
      return llvm::errorCodeToError(error);
    if (llvm::Error error = writeAtomically(probe, "probe", fs::owner_read))
      return error;
    std::ignore = fs::remove(probe);
  }
  return llvm::Error::success();
}

void Cache::trim(uint64_t limitBytes) const {
  if (!isEnabled())
    return;
  removeOlderLayout(root);
  prune(folderForHeaders(), limitBytes / 4 * 3);
  const uint64_t ofHeaders = totalSize(filesIn(root, {preludeFolder}));
  prune(joinPath(root, entryFolder), limitBytes - std::min(ofHeaders, limitBytes));
}

llvm::Expected<uint64_t> Cache::clear() const {
  if (!isEnabled() || !fs::exists(root))
    return 0;
  const FileSizes files = filesIn(root, {entryFolder, preludeFolder});
  for (const auto &[path, size] : files)
    if (const std::error_code error = fs::remove(path))
      return llvm::createFileError(path, error);
  std::ignore = fs::remove(joinPath(root, olderLayoutMarker));
  // This takes only empty folders, and no links.
  for (const std::string &folder :
       {joinPath(root, entryFolder), joinPath(root, preludeFolder), root})
    rmdir(folder.c_str());
  return totalSize(files);
}

} // namespace cudalint
