#pragma once

#include "project/scan/programs.h"

#include <set>

namespace cudalint {

/// Decides which files to parse so that each wanted file is seen: a file that another includes
/// through that one, and alone if there is none. The scan cannot tell an include that an `#if`
/// leaves out, so what a round of parses did not really reach is planned again. A program that
/// calls a wanted file is parsed too, for what it finds there.
class Schedule {
public:
  Schedule(const SourceTree &tree, const Programs &programs, const FileIds &wanted)
      : tree(tree), programs(programs), unseen(wanted.begin(), wanted.end()) {}

  /// Empty when nothing is left.
  FileIds nextRound();
  void markSeen(FileId file) { unseen.erase(file); }

private:
  std::optional<FileId> untriedIncluder(FileId file);
  std::optional<FileId> untriedUmbrella(FileId file);
  FileIds outermostUnseen() const;

  const SourceTree &tree;
  const Programs &programs;
  std::set<FileId> unseen;
  std::set<FileId> parsed;
  std::map<FileId, unsigned> includersTried;
  std::set<FileId> triedThroughUmbrella;
};

} // namespace cudalint
