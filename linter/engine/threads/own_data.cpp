#include "engine/threads/own_data.h"

#include "analysis/trace/guards.h"
#include "engine/threads/loaded_data.h"

namespace cudalint {
namespace {

auto stepsBefore(llvm::ArrayRef<Step> steps, const Step &step) {
  return llvm::make_range(steps.begin(), &step);
}

bool isShared(const Step &step) {
  return step.isAccess() && step.object && step.object->space == Space::Shared;
}

} // namespace

bool storesJointResult(llvm::ArrayRef<Step> steps, const Step &write) {
  if (!write.value || write.type->isIntegerLike() || !write.value->has(OnData))
    return false;
  if (write.value->has(OnExchange))
    return true;
  const auto isFilledByThreads = [&](const Object *array) {
    return llvm::any_of(stepsBefore(steps, write), [&](const Step &fill) {
      return fill.object == array && fill.writes() && fill.offset->has(OnThread) && fill.value &&
             fill.value->has(OnData);
    });
  };
  llvm::SmallVector<Term, 4> loaded;
  collectVariables(write.value, OnData, loaded);
  for (size_t next = 0; next < loaded.size(); ++next)
    for (const Term operand : loaded[next]->operands)
      collectVariables(operand, OnData, loaded);
  return llvm::any_of(stepsBefore(steps, write), [&](const Step &read) {
    return isShared(read) && !read.writes() &&
           llvm::any_of(loaded, [&](Term value) { return isLoadedBy(read, value); }) &&
           isFilledByThreads(read.object);
  });
}

bool loadsOtherElements(llvm::ArrayRef<Step> steps, const Step &write,
                        llvm::function_ref<bool(Term)> differs) {
  auto loads = llvm::make_filter_range(stepsBefore(steps, write), [](const Step &step) {
    return isGlobalAccess(step) && !step.writes() && step.offset->has(OnThread);
  });
  return !loads.empty() &&
         llvm::all_of(loads, [&](const Step &load) { return differs(load.offset); });
}

bool followsExchangeOfWarps(llvm::ArrayRef<Step> steps, const Step &write) {
  return llvm::any_of(stepsBefore(steps, write), [](const Step &step) {
    return isShared(step) || step.kind == Step::Kind::Barrier || step.mayOrder();
  });
}

} // namespace cudalint
