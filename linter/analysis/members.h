// A class or a struct outlives each call. What one function allocates into a member is what the
// others find there.
#pragma once

#include "analysis/resources.h"

#include <llvm/ADT/StringMap.h>

#include <map>
#include <set>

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
  const std::map<Key, OwnedMember> &all() const { return owned; }

private:
  std::map<Key, OwnedMember> owned;
};

/// What one module shows of a class.
struct ClassUses {
  std::vector<const Function *> constructors;
  bool hasUnseenMethod = false;
  /// The offsets of the members that more is done with than read, outside of the constructors and
  /// the destructor.
  std::set<int64_t> changedMembers;
};

/// By the class's name.
llvm::StringMap<ClassUses> surveyClasses(const Module &module);

} // namespace cudalint
