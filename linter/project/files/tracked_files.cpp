// The format is that of gitformat-index(5), in its versions 2 to 4.
#include "project/files/tracked_files.h"

#include "model/file_kind.h"
#include "project/files/paths.h"
#include "project/files/text_file.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/DataExtractor.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>

namespace cudalint {
namespace {

using Cursor = llvm::DataExtractor::Cursor;

/// In a worktree or a submodule, `.git` is a file that names the real folder.
std::string gitFolderOf(llvm::StringRef root) {
  const std::string dotGit = joinPath(root, ".git");
  const std::string text = readTextOrNothing(dotGit);
  llvm::StringRef link = text;
  return link.consume_front("gitdir:") ? resolvePath(root, link.trim()) : dotGit;
}

unsigned hashBytesIn(const std::string &gitFolder) {
  const std::string common = readTextOrNothing(joinPath(gitFolder, "commondir"));
  const std::string config =
      readTextOrNothing(joinPath(resolvePath(gitFolder, llvm::StringRef(common).trim()), "config"));
  return llvm::StringRef(config).contains_insensitive("objectformat = sha256") ? 32 : 20;
}

/// How much of the previous name a name drops, in git's own encoding of a number.
uint64_t readDroppedBytes(const llvm::DataExtractor &index, Cursor &at) {
  uint8_t byte = index.getU8(at);
  uint64_t number = byte & 0x7F;
  while (byte & 0x80) {
    byte = index.getU8(at);
    number = ((number + 1) << 7) | (byte & 0x7F);
  }
  return number;
}

std::vector<std::string> sourcesIn(llvm::StringRef bytes, unsigned hashBytes) {
  constexpr unsigned statusBytes = 40;
  constexpr uint16_t hasMoreFlags = 0x4000;
  constexpr size_t longestName = 4096;
  llvm::DataExtractor index(bytes, /*IsLittleEndian=*/false, /*AddressSize=*/0);
  Cursor at(0);
  const bool isIndex = index.getBytes(at, 4) == "DIRC";
  const bool sharesPrefixes = index.getU32(at) == 4;
  std::vector<std::string> names;
  std::string name;
  for (uint32_t left = index.getU32(at); isIndex && at && left > 0 && name.size() <= longestName;
       --left) {
    const uint64_t start = at.tell();
    index.skip(at, statusBytes + hashBytes);
    if (index.getU16(at) & hasMoreFlags)
      index.skip(at, 2);
    name.resize(sharesPrefixes ? name.size() - std::min(name.size(), readDroppedBytes(index, at))
                               : 0);
    name += index.getCStrRef(at);
    if (!sharesPrefixes)
      at.seek(start + llvm::alignTo(at.tell() - start, 8));
    if (kindOf(name) != FileKind::Other)
      names.push_back(name);
  }
  llvm::consumeError(at.takeError());
  return names;
}

} // namespace

TrackedFiles::TrackedFiles(llvm::StringRef gitRoot) {
  const std::string folder = gitFolderOf(gitRoot);
  const std::string index = joinPath(folder, "index");
  if (!llvm::sys::fs::is_regular_file(index))
    return;
  if (const auto buffer = llvm::MemoryBuffer::getFile(index))
    for (const std::string &name : sourcesIn((*buffer)->getBuffer(), hashBytesIn(folder)))
      paths.push_back(joinPath(gitRoot, name));
  llvm::sort(paths);
}

bool TrackedFiles::contains(llvm::StringRef file) const { return llvm::binary_search(paths, file); }

bool TrackedFiles::containsAnyUnder(llvm::StringRef folder) const {
  const auto first = llvm::lower_bound(paths, joinPath(folder, ""));
  return first != paths.end() && isWithin(*first, folder);
}

} // namespace cudalint
