#include "engine/threads/proxy_fences.h"

#include "analysis/trace/guards.h"

namespace cudalint {
namespace {

bool isProxyFence(const Step &step) { return step.kind == Step::Kind::Fence && step.isBulk; }

bool mayGatherThreads(const Step &step) {
  return step.kind == Step::Kind::Barrier || step.kind == Step::Kind::Warp || step.mayOrder();
}

} // namespace

std::vector<Race> writesUnfencedForCopies(llvm::ArrayRef<Step> steps) {
  std::vector<Race> races;
  llvm::SmallDenseMap<const Object *, const Step *> lastWrites;
  for (const Step &step : steps) {
    if (step.kind == Step::Kind::Unresolved && !step.object)
      lastWrites.clear();
    if (!isSharedAccess(step))
      continue;
    if (step.writes()) {
      // What one thread writes may be a barrier's state or a count, and no part of what is copied.
      if (step.isAsync || step.offset->has(OnThread))
        lastWrites[step.object] = step.isAsync ? nullptr : &step;
      continue;
    }
    const Step *write =
        step.queue == Step::Queue::BulkCopies ? lastWrites.lookup(step.object) : nullptr;
    if (!write)
      continue;
    const llvm::ArrayRef<Step> between(write + 1, &step);
    const Step *fence = llvm::find_if(between, isProxyFence);
    const bool isLate =
        fence != between.end() &&
        std::any_of(between.begin(), fence,
                    [](const Step &each) { return each.kind == Step::Kind::Barrier; }) &&
        std::none_of(fence, between.end(), mayGatherThreads);
    if (fence == between.end() || isLate)
      races.push_back({write, &step, false, Race::Lacks::ProxyFence, isLate ? fence : nullptr});
  }
  return races;
}

} // namespace cudalint
