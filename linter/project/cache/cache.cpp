#include "project/cache/cache.h"

#include "project/files/paths.h"
#include "project/files/stamp.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/raw_ostream.h>
#include <llvm/Support/xxhash.h>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace cudalint {
namespace {

namespace fs = llvm::sys::fs;

constexpr size_t digestLength = 32;
/// Nothing else is trimmed or removed: the root may be a link to a folder with other uses.
constexpr llvm::StringLiteral entryFolder = "entries";
constexpr llvm::StringLiteral preludeFolder = "headers";
constexpr llvm::StringLiteral trimMarker = "last-trimmed";

std::string digestOf(llvm::StringRef bytes) {
  const llvm::XXH128_hash_t hash = llvm::xxh3_128bits(llvm::arrayRefFromStringRef(bytes));
  return llvm::utohexstr(hash.high64, /*LowerCase=*/true, digestLength / 2) +
         llvm::utohexstr(hash.low64, /*LowerCase=*/true, digestLength / 2);
}

struct StoredFile {
  llvm::sys::TimePoint<> lastUsed;
  std::string path;
  uint64_t size = 0;
};

std::vector<StoredFile> storedFiles(const std::string &root) {
  std::vector<StoredFile> files;
  for (const llvm::StringRef folder : {entryFolder, preludeFolder}) {
    std::error_code error;
    for (fs::directory_iterator entry(joinPath(root, folder), error, /*follow_symlinks=*/false),
         end;
         !error && entry != end; entry.increment(error))
      if (const auto status = entry->status(); status && fs::is_regular_file(*status))
        files.push_back({std::max(status->getLastAccessedTime(), status->getLastModificationTime()),
                         entry->path(), status->getSize()});
  }
  return files;
}

uint64_t totalSize(llvm::ArrayRef<StoredFile> files) {
  uint64_t total = 0;
  for (const StoredFile &file : files)
    total += file.size;
  return total;
}

void writeAtomically(const std::string &path, llvm::StringRef first, llvm::StringRef second) {
  int descriptor = -1;
  llvm::SmallString<256> temporary;
  if (fs::create_directories(parentOf(path)) ||
      fs::createUniqueFile(path + "-%%%%%%%%", descriptor, temporary, fs::OF_None,
                           fs::owner_read | fs::owner_write))
    return;
  llvm::raw_fd_ostream out(descriptor, /*shouldClose=*/true);
  out << first << second;
  out.close();
  if (out.has_error() || fs::rename(temporary, path))
    std::ignore = fs::remove(temporary);
  out.clear_error();
}

} // namespace

Cache::Cache(std::string folder)
    : root(std::move(folder)), programIdentity(encode(stampOf("/proc/self/exe"))) {
  if (programIdentity == encode(Stamp()))
    root.clear();
}

Cache Cache::ofUser() {
  llvm::SmallString<128> folder(std::getenv("XDG_CACHE_HOME") ? std::getenv("XDG_CACHE_HOME") : "");
  if (!folder.starts_with("/")) {
    if (!llvm::sys::path::home_directory(folder) || !folder.starts_with("/"))
      return Cache();
    llvm::sys::path::append(folder, ".cache");
  }
  return Cache(joinPath(folder, "cudalint"));
}

std::string Cache::entryPath(llvm::StringRef key) const {
  return joinPath(joinPath(root, entryFolder), digestOf(programIdentity + key.str()));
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
    writeAtomically(entryPath(key), digestOf(key) + digestOf(value), value);
}

void Cache::trim(uint64_t limitBytes) const {
  std::vector<StoredFile> files = storedFiles(root);
  llvm::sort(files, [](const auto &a, const auto &b) { return a.lastUsed < b.lastUsed; });
  uint64_t total = totalSize(files);
  for (const StoredFile &file : files)
    if (total > limitBytes && !fs::remove(file.path))
      total -= file.size;
}

void Cache::trimNowAndThen() const {
  const std::string marker = joinPath(root, trimMarker);
  fs::file_status status;
  if (!isEnabled() ||
      (!fs::status(marker, status) &&
       std::chrono::abs(std::chrono::system_clock::now() - status.getLastModificationTime()) <
           std::chrono::minutes(1)))
    return;
  writeAtomically(marker, "", "");
  trim();
}

llvm::Expected<uint64_t> Cache::clear() const {
  if (!isEnabled() || !fs::exists(root))
    return 0;
  const std::vector<StoredFile> files = storedFiles(root);
  for (const StoredFile &file : files)
    if (const std::error_code error = fs::remove(file.path))
      return llvm::createFileError(file.path, error);
  std::ignore = fs::remove(joinPath(root, trimMarker));
  // This takes only empty folders, and no links.
  for (const std::string &folder :
       {joinPath(root, entryFolder), joinPath(root, preludeFolder), root})
    rmdir(folder.c_str());
  return totalSize(files);
}

} // namespace cudalint
