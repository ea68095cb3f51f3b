#include "project/files/unsaved_files.h"

#include "project/files/text_file.h"

#include <llvm/Support/xxhash.h>

namespace cudalint {
namespace {

llvm::ArrayRef<UnsavedFiles::File> current;

} // namespace

UnsavedFiles::UnsavedFiles(const std::map<std::string, std::string> &texts) {
  current = {}; // The texts are compared with the disk, not with those that they replace.
  for (const auto &[path, text] : texts)
    if (llvm::expectedToOptional(readText(path)) != text)
      files.push_back({path, text, stampOnDisk(path)});
  current = files;
}

UnsavedFiles::~UnsavedFiles() { current = {}; }

llvm::ArrayRef<UnsavedFiles::File> UnsavedFiles::all() { return current; }

const UnsavedFiles::File *UnsavedFiles::find(const std::string &path, const Stamp &onDisk) {
  for (const File &file : current)
    if (file.path == path || (onDisk.inode != 0 && file.onDisk == onDisk))
      return &file;
  return nullptr;
}

const UnsavedFiles::File *UnsavedFiles::find(const std::string &path) {
  return current.empty() ? nullptr : find(path, stampOnDisk(path));
}

Stamp stampOf(const std::string &path) {
  const Stamp onDisk = stampOnDisk(path);
  if (const UnsavedFiles::File *unsaved = UnsavedFiles::find(path, onDisk))
    return {.size = unsaved->text.size(), .inode = llvm::xxh3_64bits(unsaved->text)};
  return onDisk;
}

} // namespace cudalint
