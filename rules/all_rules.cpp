#include "rules/rule.h"

#include <llvm/ADT/STLExtras.h>

// Sorted by id. Each is defined in the file of that name, as `doubleFree` is in double_free.cpp.
// clang-format off
#define CUDALINT_RULES(RULE) \
  RULE(architectureDependentType) \
  RULE(checkInAssert) \
  RULE(copyDirection) \
  RULE(copySize) \
  RULE(cudartBuiltinAttribute) \
  RULE(deviceAssert) \
  RULE(deviceMemoryLeak) \
  RULE(devicePointerOnHost) \
  RULE(deviceRecursion) \
  RULE(divergentBarrier) \
  RULE(doubleFree) \
  RULE(executionSpaceRedeclaration) \
  RULE(globalRace) \
  RULE(graphCapture) \
  RULE(hostPointerToKernel) \
  RULE(incompleteGrid) \
  RULE(inconsistentAccess) \
  RULE(indexOverflow) \
  RULE(invalidLaunchConfig) \
  RULE(largeLocalArray) \
  RULE(libraryMisuse) \
  RULE(memsetValue) \
  RULE(misalignedAccess) \
  RULE(mismatchedFree) \
  RULE(missingDeviceGuard) \
  RULE(missingSync) \
  RULE(narrowType) \
  RULE(nullAfterFree) \
  RULE(outOfBounds) \
  RULE(pointerNaming) \
  RULE(restrictAlias) \
  RULE(sharedRace) \
  RULE(stickyErrorRetry) \
  RULE(tensorLayout) \
  RULE(unboundedIndex) \
  RULE(uncheckedCall) \
  RULE(uncheckedLaunch) \
  RULE(uninitializedDeviceMemory) \
  RULE(uninitializedLocal) \
  RULE(uninitializedShared) \
  RULE(unvalidatedIndex) \
  RULE(useAfterFree) \
  RULE(warpMask) \
  RULE(wrongStream)
// clang-format on

namespace cudalint {

#define CUDALINT_DECLARE(name) extern const Rule name;
CUDALINT_RULES(CUDALINT_DECLARE)

llvm::ArrayRef<const Rule *> allRules() {
#define CUDALINT_ADDRESS(name) &(name),
  static const Rule *const rules[] = {CUDALINT_RULES(CUDALINT_ADDRESS)};
  return rules;
}

const Rule *findRule(llvm::StringRef id) {
  const auto *found = llvm::find_if(allRules(), [&](const Rule *rule) { return rule->id == id; });
  return found == allRules().end() ? nullptr : *found;
}

} // namespace cudalint
