#include "engine/threads/warp_masks.h"

#include "analysis/limits.h"
#include "engine/witnesses.h"

#include <llvm/ADT/Sequence.h>

namespace cudalint {

WarpMasks::WarpMasks(FixedLaunch &fixed, Decisions<WarpFault> &faults)
    : fixed(fixed), faults(faults) {
  for (const Step &step : fixed.launch->run->steps)
    if (step.kind == Step::Kind::Warp && step.offset && fixed(step.offset)->has(OnData))
      faults.push_back({Unknown{Reason::DataTest, step.place}});
}

void WarpMasks::observe(Replay &replay, const Moment &moment) {
  const Step &step = *moment.step;
  if (!step.offset || fixed(step.offset)->has(OnData) || reported.contains(&step))
    return;
  if (const Int width = step.width ? fixed(step.width)->constant().value_or(1) : 1;
      !Range{1, lanesPerWarp}.contains(width) ||
      !llvm::isPowerOf2_64(static_cast<uint64_t>(width))) {
    reported.insert(&step);
    const Fails fails = failingInBlock(fixed, {step.width}, {replay.thread(0)});
    // Whoever chooses a width chooses a power of two.
    faults.push_back(
        {Fails(fails).under(Circumstance::CallersChoose, fails.has(Circumstance::TakesInput)),
         {{&step}, 0, 0, std::nullopt, width},
         step.place});
    return;
  }
  const LaneValues masks = replay.values(step.offset);
  const LaneValues isUsed = replay.usersOf(step);
  const bool readsLane = step.value && !step.isDirected && !fixed(step.value)->has(OnData);
  const LaneValues sources = replay.values(readsLane ? step.value : step.offset);
  const auto width = static_cast<size_t>(lanesPerWarp);
  const bool isInTree =
      readsLane && step.width && fixed(step.width)->is(lanesPerWarp) &&
      llvm::any_of(fixed.launch->run->steps,
                   [&](const Step &other) {
                     return other.place == step.place && other.kind == step.kind &&
                            other.value != step.value;
                   }) &&
      llvm::all_of(llvm::seq(std::min(width, replay.lanes.count())),
                   [&](size_t lane) { return static_cast<size_t>(sources[lane]) >= lane; });
  for (size_t lane = 0; lane < replay.lanes.count(); ++lane) {
    if (!(step.when->has(OnExchange) ? moment.must : moment.may)[lane])
      continue;
    const auto isInMask = [&](size_t other) { return ((masks[lane] >> (other % width)) & 1) != 0; };
    const size_t source = lane - (lane % width) + (static_cast<size_t>(sources[lane]) % width);
    // In a tree that goes down to the first lane, the lanes from the distance on have done their
    // part.
    const bool isMissing =
        readsLane && isUsed[lane] && (!isInTree || 2 * (lane % width) < source % width) &&
        (source >= replay.lanes.count() || !moment.may[source] || !isInMask(source));
    if (isInMask(lane) && !isMissing)
      continue;
    reported.insert(&step);
    faults.push_back(
        {failingInBlock(fixed, {step.offset, step.value, step.when}, {replay.thread(lane)})
             .under(Circumstance::TakesData, !moment.must[lane])
             // Data may be just what keeps this lane out, unless the mask names it.
             .under(Circumstance::DataTest,
                    !replay.takersPast(step, step)[lane] && (!isInMask(lane) || isInMask(source))),
         {{&step},
          lane % width,
          masks[lane] & UINT32_MAX,
          isInMask(lane) ? std::optional<Int>(source % width) : std::nullopt},
         step.place});
    return;
  }
}

} // namespace cudalint
