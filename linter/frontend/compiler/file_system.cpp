#include "frontend/compiler/file_system.h"

#include "frontend/compiler/encoding.h"
#include "frontend/compiler/stand_ins.h"
#include "frontend/disk/path_log.h"
#include "frontend/recovery/chevrons.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringMap.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/xxhash.h>

#include <initializer_list>
#include <numeric>
#include <string_view>

namespace cudalint {
namespace {

namespace vfs = llvm::vfs;

constexpr llvm::StringLiteral mountPoint = "/__cudalint__/";

struct EmbeddedHeader {
  std::string_view name;
  std::string_view text;
};

constexpr std::initializer_list<EmbeddedHeader> embeddedHeaders{
#include "embedded_headers.inc"
};

class LoadedFile : public vfs::File {
public:
  LoadedFile(vfs::Status fileStatus, llvm::StringRef text)
      : fileStatus(std::move(fileStatus)), text(text) {}

  llvm::ErrorOr<vfs::Status> status() override { return fileStatus; }
  std::error_code close() override { return {}; }
  llvm::ErrorOr<std::unique_ptr<llvm::MemoryBuffer>> getBuffer(const llvm::Twine & /*name*/,
                                                               int64_t /*size*/,
                                                               bool needsTerminator,
                                                               bool /*isVolatile*/) override {
    return llvm::MemoryBuffer::getMemBuffer(text, fileStatus.getName(), needsTerminator);
  }

private:
  vfs::Status fileStatus;
  llvm::StringRef text;
};

/// LLVM's file system in memory would hash all of a precompiled header, to number the file.
class WithPrecompiledHeader : public vfs::ProxyFileSystem {
public:
  WithPrecompiledHeader(llvm::IntrusiveRefCntPtr<vfs::FileSystem> files, llvm::StringRef bytes)
      : ProxyFileSystem(std::move(files)), bytes(bytes),
        header(precompiledHeaderPath(), vfs::getNextVirtualUniqueID(), {}, 0, 0, bytes.size(),
               llvm::sys::fs::file_type::regular_file, llvm::sys::fs::all_read) {}

  llvm::ErrorOr<vfs::Status> status(const llvm::Twine &path) override {
    return isHeader(path) ? header : ProxyFileSystem::status(path);
  }
  bool exists(const llvm::Twine &path) override {
    return isHeader(path) || ProxyFileSystem::exists(path);
  }
  llvm::ErrorOr<std::unique_ptr<vfs::File>> openFileForRead(const llvm::Twine &path) override {
    if (isHeader(path))
      return std::make_unique<LoadedFile>(header, bytes);
    return ProxyFileSystem::openFileForRead(path);
  }

private:
  bool isHeader(const llvm::Twine &path) const { return path.str() == header.getName(); }

  llvm::StringRef bytes;
  vfs::Status header;
};

llvm::IntrusiveRefCntPtr<vfs::FileSystem> mountEmbeddedHeaders() {
  auto memory = llvm::makeIntrusiveRefCnt<vfs::InMemoryFileSystem>();
  for (const EmbeddedHeader &header : embeddedHeaders)
    memory->addFile(embeddedPath(header.name), /*ModificationTime=*/0,
                    llvm::MemoryBuffer::getMemBuffer(header.text, embeddedPath(header.name),
                                                     /*RequiresNullTerminator=*/false));
  for (const StandIn &standIn : toolkitStandIns())
    for (const llvm::StringRef name : llvm::split(standIn.replaces, ' '))
      memory->addFile(embeddedPath(standInFolder) + "/" + name, /*ModificationTime=*/0,
                      llvm::MemoryBuffer::getMemBufferCopy("#include \"" +
                                                           embeddedPath(standIn.header) + "\"\n"));
  return memory;
}

/// Reads each file once, so that its size and its text agree even while it is being edited.
class TranscodingFileSystem : public vfs::ProxyFileSystem {
public:
  explicit TranscodingFileSystem(std::string *failure)
      : ProxyFileSystem(loggedDisk()), failure(failure) {}

  llvm::ErrorOr<vfs::Status> status(const llvm::Twine &path) override {
    auto onDisk = ProxyFileSystem::status(path);
    if (!onDisk || !onDisk->isRegularFile())
      return onDisk;
    if (isInInstalledPyTorch(path.str()))
      return std::make_error_code(std::errc::no_such_file_or_directory);
    const auto text = load(path, *onDisk);
    return text ? vfs::Status::copyWithNewSize(*onDisk, text->size()) : *onDisk;
  }

  llvm::ErrorOr<std::unique_ptr<vfs::File>> openFileForRead(const llvm::Twine &path) override {
    const auto found = status(path);
    if (!found)
      return found.getError();
    // Reading a pipe or a device might never end.
    if (!found->isRegularFile())
      return std::make_error_code(std::errc::no_such_file_or_directory);
    const auto text = load(path, *found);
    if (!text) {
      if (failure)
        *failure =
            "it includes " + path.str() + ", which cannot be read: " + text.getError().message();
      return text.getError();
    }
    return std::make_unique<LoadedFile>(*found, *text);
  }

private:
  llvm::ErrorOr<llvm::StringRef> load(const llvm::Twine &path, const vfs::Status &found) {
    auto &buffer = buffers[path.str()];
    if (!buffer) {
      if (found.getSize() > largestFileMegabytes << 20)
        return std::make_error_code(std::errc::file_too_large);
      auto read = llvm::MemoryBuffer::getFile(path, /*IsText=*/false,
                                              /*RequiresNullTerminator=*/true, /*IsVolatile=*/true);
      if (!read)
        return read.getError();
      const auto transcoded = transcodeUtf16((*read)->getBuffer());
      buffer = transcoded ? llvm::MemoryBuffer::getMemBufferCopy(*transcoded) : std::move(*read);
      if (const auto closedUp = closeUpChevrons(buffer->getBuffer()))
        buffer = llvm::MemoryBuffer::getMemBufferCopy(*closedUp);
    }
    return buffer->getBuffer();
  }

  std::string *failure;
  llvm::StringMap<std::unique_ptr<llvm::MemoryBuffer>> buffers;
};

} // namespace

std::string embeddedPath(llvm::StringRef name) { return (mountPoint + name).str(); }

bool isEmbeddedPath(llvm::StringRef path) { return path.starts_with(mountPoint); }

std::string precompiledHeaderPath() { return embeddedPath("prelude.pch"); }

uint64_t embeddedHeadersHash() {
  static const uint64_t hash = std::accumulate(
      embeddedHeaders.begin(), embeddedHeaders.end(), uint64_t{0},
      [](uint64_t earlier, const EmbeddedHeader &header) {
        return (earlier * 31) + (llvm::xxh3_64bits(header.name) ^ llvm::xxh3_64bits(header.text));
      });
  return hash;
}

llvm::IntrusiveRefCntPtr<vfs::FileSystem> createFileSystem(llvm::StringRef precompiledHeader,
                                                           std::string *failure) {
  static const auto embedded = mountEmbeddedHeaders();
  auto files = llvm::makeIntrusiveRefCnt<vfs::OverlayFileSystem>(
      llvm::makeIntrusiveRefCnt<TranscodingFileSystem>(failure));
  files->pushOverlay(embedded);
  if (precompiledHeader.empty())
    return files;
  return llvm::makeIntrusiveRefCnt<WithPrecompiledHeader>(files, precompiledHeader);
}

} // namespace cudalint
