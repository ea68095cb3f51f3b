// A class or a struct outlives each call. What one function allocates into a member is what the
// others find there.
#pragma once

#include "analysis/resources.h"

#include <llvm/ADT/STLExtras.h>

#include <map>

namespace cudalint {

struct OwnedMember {
  std::string record;
  std::string name;
  Resource resource;
  Place allocation;
  /// It holds memory, and the file gives it no other kind, nor shows signs of a twin on the host.
  bool isAlwaysSo = false;
};

/// The members into which one module allocates.
class Members {
public:
  using Key = std::pair<std::string, int64_t>; ///< The outermost record's name, and the offset.

  explicit Members(const Module &module);

  /// The one that `address` names, or null.
  const OwnedMember *at(const Node &address) const;
  /// The one that a call is handed first, by value or by address. Null for any other node.
  const OwnedMember *firstArgumentOf(const Node &call) const;
  /// The one that a call or an assignment allocates into. Null for any other node.
  const OwnedMember *madeBy(const Node &node) const;
  const std::map<Key, OwnedMember> &all() const { return owned; }
  auto each() const { return llvm::make_second_range(owned); }

private:
  std::map<Key, OwnedMember> owned;
};

/// Whether the call is of the function that gives such a member back.
bool givesBack(const Node &call, const OwnedMember &member);

} // namespace cudalint
