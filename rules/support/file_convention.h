// A convention that the code ignores everywhere is one finding a file.
#pragma once

#include "policy/checks.h"

#include <llvm/ADT/MapVector.h>

#include <set>

namespace cudalint {

/// The failures at different places, for each key that has any.
template <typename Fault, typename KeyOf>
std::vector<std::vector<Failure<Fault>>> groupedBy(const std::vector<Failure<Fault>> &failures,
                                                   KeyOf keyOf) {
  using Key = std::invoke_result_t<KeyOf, Failure<Fault>>;
  llvm::MapVector<Key, std::vector<Failure<Fault>>, std::map<Key, unsigned>> keyed;
  std::set<Place> seen;
  for (const Failure<Fault> &failure : failures)
    if (seen.insert(failure.place()).second)
      keyed[keyOf(failure)].push_back(failure);
  const auto groups = llvm::make_second_range(keyed);
  return {groups.begin(), groups.end()};
}

template <typename Fault>
auto byFile(const std::vector<Failure<Fault>> &failures) {
  return groupedBy(failures, [](const Failure<Fault> &failure) { return failure.place().file; });
}

template <typename Obligation>
auto requireOfEachLaunch(Checks &checks) {
  std::vector<Failure<typename Obligation::Fault>> failures;
  for (const Trace &trace : checks.analysis.traces()) {
    std::set<Place> asked;
    for (const Launch &launch : trace.launches)
      if (!trace.tensorUses.empty() && asked.insert(launch.place).second)
        llvm::append_range(failures, checks.require(Obligation{{trace, launch}}));
  }
  return failures;
}

/// Reports the first of a group's failures, and points to some of the others.
template <typename Fault>
Draft reportConvention(const std::vector<Failure<Fault>> &failures, std::string message) {
  constexpr size_t mostOthers = 4;
  const Failure<Fault> &first = failures.front();
  Draft draft = first.report(first.place(), std::move(message));
  // The operator may be a binding, and the launcher in a file of its own.
  if (first.isOfLaunch() && first.entry().place.file != first.place().file)
    draft.callers(first.launch());
  for (const Failure<Fault> &other : llvm::ArrayRef(failures).drop_front().take_front(mostOthers))
    draft.note(other.place(), "the same holds here");
  return draft;
}

} // namespace cudalint
