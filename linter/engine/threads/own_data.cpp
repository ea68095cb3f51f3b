#include "engine/threads/own_data.h"

#include "analysis/trace/guards.h"
#include "analysis/trace/warp_results.h"
#include "engine/threads/loaded_data.h"

namespace cudalint {
namespace {

auto stepsBefore(llvm::ArrayRef<Step> steps, const Step &step) {
  return llvm::make_range(steps.begin(), &step);
}

/// All the data that goes into a value, also by way of real arithmetic.
llvm::SmallVector<Term, 4> sourcesOf(Term value) {
  llvm::SmallVector<Term, 4> sources;
  collectVariables(value, OnData, sources);
  for (size_t next = 0; next < sources.size(); ++next)
    for (const Term operand : sources[next]->operands)
      collectVariables(operand, OnData, sources);
  return sources;
}

/// Such a loop takes the same elements as another, and only starts elsewhere.
bool wrapsAround(Term offset) {
  bool wraps = false;
  forEachSubterm(offset, OnCounter, [&](Term part) { wraps |= part->kind == Kind::Remainder; });
  return wraps;
}

} // namespace

bool storesJointResult(llvm::ArrayRef<Step> steps, const Step &write) {
  if (!write.value || write.type->isIntegerLike())
    return false;
  const auto sources = sourcesOf(write.value);
  const auto isExchanged = [](Term source) {
    return source->has(OnExchange) && !is(WarpResult::CopyOfUniform, source) &&
           llvm::none_of(source->operands, [](Term operand) { return operand->has(OnExchange); });
  };
  const auto isFilledByThreads = [&](const Step &read) {
    const auto fills = llvm::make_filter_range(stepsBefore(steps, read), [&](const Step &fill) {
      return fill.object == read.object && fill.writes() &&
             !fill.offset->range.intersect(read.offset->range).isEmpty();
    });
    return !fills.empty() && llvm::all_of(fills, [](const Step &fill) {
      return fill.value && fill.value->has(OnData) && fill.value->has(OnThread | OnExchange);
    });
  };
  return llvm::any_of(sources, isExchanged) ||
         llvm::any_of(stepsBefore(steps, write), [&](const Step &read) {
           return isSharedAccess(read) && !read.writes() &&
                  llvm::any_of(sources, [&](Term value) { return isLoadedBy(read, value); }) &&
                  isFilledByThreads(read);
         });
}

bool loadsOtherElements(llvm::ArrayRef<Step> steps, const Step &write,
                        llvm::function_ref<bool(Term)> differs) {
  auto loads = llvm::make_filter_range(stepsBefore(steps, write), [](const Step &step) {
    return isGlobalAccess(step) && !step.writes() && step.offset->has(OnThread);
  });
  return !loads.empty() && llvm::all_of(loads, [&](const Step &load) {
    return !wrapsAround(load.offset) && differs(load.offset);
  });
}

bool followsExchangeOfWarps(llvm::ArrayRef<Step> steps, const Step &write) {
  return llvm::any_of(stepsBefore(steps, write), [](const Step &step) {
    return isSharedAccess(step) || step.kind == Step::Kind::Barrier || step.mayOrder();
  });
}

} // namespace cudalint
