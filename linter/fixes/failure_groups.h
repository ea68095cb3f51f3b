#pragma once

#include "policy/checks.h"

namespace cudalint {

/// Many failures may make one finding, and its fix must cure them all. This gathers them by their
/// place and by their cause.
template <typename Item>
class FailureGroups {
public:
  struct Group {
    Draft draft;
    std::vector<Item> items;
  };

  /// `draft` is what reporting the item at `place` gave.
  void add(const Draft &draft, Place place, Place cause, Item item) {
    const auto known = byPlace.find(byPlace.contains(place) ? place : cause);
    const size_t index = known == byPlace.end() ? groups.size() : known->second;
    if (index == groups.size())
      groups.push_back({draft});
    groups[index].items.push_back(std::move(item));
    for (const Place key : {place, cause})
      if (key)
        byPlace[key] = index;
  }

  std::vector<Group> groups;

private:
  std::map<Place, size_t> byPlace;
};

} // namespace cudalint
