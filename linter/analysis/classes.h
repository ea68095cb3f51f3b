// Which function sets a class or a struct up, and which of its members then stay as they are.
#pragma once

#include "analysis/members.h"

#include <llvm/ADT/StringMap.h>

#include <set>

namespace cudalint {

/// A function, and its parameter that points to the record.
struct SetUp {
  const Function *function = nullptr;
  const Variable *record = nullptr;
};

/// What one module shows of a class or a struct.
struct ClassUses {
  std::vector<const Function *> constructors;
  /// The functions that allocate into its members.
  std::vector<SetUp> makers;
  bool hasUnseenMethod = false;
  /// For each offset, the functions that do more than read that member. Constructors are left out,
  /// and so is what a function that takes the record apart sets to zero.
  std::map<int64_t, std::set<const Function *>> changers;

  bool isKeptAfter(const Function *setUp, uint64_t offset) const;
};

/// By the record's name.
llvm::StringMap<ClassUses> surveyClasses(const Module &module, const Members &members);

} // namespace cudalint
