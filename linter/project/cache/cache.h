#pragma once

#include <llvm/Support/Error.h>

#include <optional>
#include <string>

namespace cudalint {

/// Bytes kept between runs. An entry appears whole or not at all, carries a checksum, and is read
/// only by the build of cudalint that wrote it. A failure only costs time, so it is no error.
class Cache {
public:
  static constexpr uint64_t defaultLimitBytes = uint64_t{1} << 30;

  /// A cache with no folder keeps nothing.
  explicit Cache(std::string folder = "");
  /// `cudalint` under `XDG_CACHE_HOME`, or under `~/.cache`.
  static Cache ofUser();

  const std::string &folder() const { return root; }
  bool isEnabled() const { return !root.empty(); }
  /// Where the front end keeps its precompiled headers. Empty for nowhere.
  std::string folderForHeaders() const;

  std::optional<std::string> load(llvm::StringRef key) const;
  void store(llvm::StringRef key, llvm::StringRef value) const;
  /// Tries a small write in each of its folders.
  llvm::Error checkWritable() const;

  /// Removes what was used longest ago until the folder is within the limit, and what a month has
  /// not used. Does nothing if that was done in the last minute.
  void trim(uint64_t limitBytes = defaultLimitBytes) const;
  /// Removes everything, and says how many bytes that was.
  llvm::Expected<uint64_t> clear() const;

private:
  std::string entryPath(llvm::StringRef key) const;

  std::string root;
  std::string programIdentity;
};

} // namespace cudalint
