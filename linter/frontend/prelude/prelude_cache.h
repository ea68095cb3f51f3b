// Keeps precompiled headers on disk. Whatever goes wrong here costs time and nothing else.
#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/ADT/SmallString.h>
#include <llvm/Support/MemoryBuffer.h>

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace cudalint {

struct BuiltPrelude {
  llvm::SmallString<0> bytes; ///< Empty when the headers do not parse.
  std::string firstError;
  std::vector<std::string> inputs; ///< The files on disk that it was built from.
};

/// A precompiled header, or the reason why there is none, with the state of its inputs.
class PreludeEntry {
public:
  explicit PreludeEntry(BuiltPrelude built);
  /// Null unless the file is whole.
  static std::unique_ptr<PreludeEntry> read(const std::string &path);

  llvm::StringRef bytes() const { return precompiled; }
  llvm::StringRef firstError() const { return error; }
  /// False once one of its inputs has changed.
  bool isCurrent() const;
  void write(const std::string &file);

  std::string path; ///< Empty unless it is on disk.

private:
  explicit PreludeEntry(std::unique_ptr<llvm::MemoryBuffer> stored);

  std::unique_ptr<llvm::MemoryBuffer> stored;
  llvm::StringRef precompiled;
  llvm::StringRef error;
  llvm::StringRef stamps;
};

/// The entry for `key`: from this process's memory, else from `directory` (which may be empty),
/// else from `build`. Of several processes that need the same entry, one builds and the rest wait.
std::shared_ptr<const PreludeEntry> cachedPrelude(const std::string &directory, uint64_t key,
                                                  llvm::function_ref<BuiltPrelude()> build);

/// Reads the entry at `path` into this process's memory, unless it is there.
void holdPrelude(const std::string &path);

} // namespace cudalint
