#include "project/scan/schedule.h"

#include <llvm/ADT/STLExtras.h>

namespace cudalint {

constexpr unsigned mostIncludersTried = 3;

FileIds Schedule::nextRound() {
  FileIds round;
  std::set<FileId> expected;
  const auto add = [&](FileId file) {
    round.push_back(file);
    parsed.insert(file);
    for (const FileId included : tree.withIncludes(file))
      expected.insert(included);
  };
  for (const FileId file : unseen)
    if (programs.isUnit(file))
      add(file);
  for (const FileId file : FileIds(round))
    for (const FileId caller : programs.programsCalling(file))
      if (!parsed.contains(caller))
        add(caller);
  for (const FileId file : unseen)
    if (!expected.contains(file))
      if (const std::optional<FileId> includer = untriedIncluder(file))
        add(*includer);
  if (round.empty())
    for (const FileId file : outermostUnseen())
      if (!expected.contains(file))
        add(untriedUmbrella(file).value_or(file));
  for (const FileId file : round)
    unseen.erase(file);
  return round;
}

std::optional<FileId> Schedule::untriedIncluder(FileId file) {
  if (includersTried[file]++ < mostIncludersTried)
    for (const FileId unit : programs.unitsIncluding(file))
      if (!parsed.contains(unit))
        return unit;
  return std::nullopt;
}

/// With no unit around it, a fragment still needs what the headers that include it declare.
std::optional<FileId> Schedule::untriedUmbrella(FileId file) {
  if (!triedThroughUmbrella.insert(file).second)
    return std::nullopt;
  FileIds umbrellas = tree.withIncluders(file);
  std::erase_if(umbrellas, [&](FileId other) {
    return !isHeader(tree[other].kind) || !tree[other].includers.empty() || tree[other].isHip ||
           parsed.contains(other);
  });
  const auto nearest = std::ranges::min_element(umbrellas, {}, [&](FileId other) {
    return distanceBetween(tree[file].path, tree[other].path);
  });
  return nearest == umbrellas.end() ? std::nullopt : std::optional(*nearest);
}

/// Of files that include each other, the first counts as outermost.
FileIds Schedule::outermostUnseen() const {
  FileIds outermost;
  for (const FileId file : unseen) {
    const FileIds inner = tree.withIncludes(file);
    const auto encloses = [&](FileId other) {
      return unseen.contains(other) && (other < file || !llvm::binary_search(inner, other));
    };
    if (llvm::none_of(tree.withIncluders(file), encloses))
      outermost.push_back(file);
  }
  return outermost;
}

} // namespace cudalint
