#pragma once

#include "project/scan/source_tree.h"

#include <llvm/ADT/StringSet.h>

#include <map>

namespace cudalint {

/// Guesses which files are compiled, and which of those are linked together. A tree may hold
/// hundreds of programs with the same function names, so a doubtful match is no match.
class Programs {
public:
  explicit Programs(const SourceTree &tree);

  /// Whether the file is compiled by itself, rather than included.
  bool isUnit(FileId id) const;
  /// Whether it, or what it includes, defines `main`.
  bool hasMain(FileId id) const;
  /// Whether it is HIP, or only HIP files include it.
  bool isHip(FileId id) const;
  /// By its name or its text, or by using what a `.cu` file or a header with CUDA defines.
  bool usesCuda(FileId id) const;

  /// The units that include a file, the one that makes most use of it first.
  FileIds unitsIncluding(FileId id) const;
  /// The programs that call into a unit, and so know the arguments of its launchers.
  FileIds programsCalling(FileId id) const;
  /// The units that `from` would take a function from. Several only if they are equally likely.
  FileIds defining(FileId from, NameId name) const;
  /// The units that use the function that `from` defines, nearest first.
  FileIds mentioning(FileId from, NameId name) const;

private:
  /// Lower is likelier: no common header declares the function, then the distance.
  using Rank = std::pair<bool, std::pair<unsigned, unsigned>>;

  const FileIds &closure(FileId id) const;
  bool closureHas(FileId id, NameSet Outline::*names, NameId name) const;
  bool shareFileWith(FileId a, FileId b, NameSet Outline::*names, NameId name) const;
  llvm::ArrayRef<FileId> exporters(NameId name) const;
  llvm::StringRef home(FileId id) const;
  bool mayLink(FileId a, FileId b, NameId name) const;
  Rank rank(FileId caller, FileId definer, NameId name) const;
  bool callsInto(FileId caller, FileId definer, NameId name) const;

  const SourceTree &tree;
  llvm::StringSet<> foldersAboveMain;
  mutable std::map<FileId, FileIds> closures;
  mutable std::vector<NameId> exportedNames; ///< Sorted, and made on first use.
  mutable FileIds exportingFiles;            ///< In step with `exportedNames`.
};

} // namespace cudalint
