#include "engine/threads/warp_masks.h"

#include "analysis/limits.h"
#include "engine/threads/loaded_data.h"
#include "engine/witnesses.h"

#include <llvm/ADT/Sequence.h>

namespace cudalint {
namespace {

/// A shuffle up or down is left out: code counts on not using some of its results.
bool readsLane(const Step &step) { return step.value && !step.isDirected; }

} // namespace

WarpMasks::WarpMasks(FixedLaunch &fixed, Decisions<WarpFault> &faults)
    : fixed(fixed), faults(faults) {
  const auto isOwnData = [](Term test) { return test->has(OnData) && test->has(OnThread); };
  std::map<Place, Term> firstSources;
  for (const Step &step : fixed.launch->run->steps) {
    if (step.kind != Step::Kind::Warp || !step.offset)
      continue;
    // Data decides which lanes are there to be read.
    if (fixed(step.offset)->has(OnData) ||
        (readsLane(step) && llvm::any_of(conjuncts(step.when), isOwnData)))
      faults.push_back({Unknown{Reason::DataTest, step.place}});
    if (firstSources.try_emplace(step.place, step.value).first->second != step.value)
      trees.insert(step.place);
  }
}

bool WarpMasks::hasBadWidth(Replay &replay, const Step &step) {
  const Int width = step.width ? fixed(step.width)->constant().value_or(1) : 1;
  if (Range{1, lanesPerWarp}.contains(width) && llvm::isPowerOf2_64(static_cast<uint64_t>(width)))
    return false;
  const Fails fails = failingInBlock(fixed, {step.width}, {replay.thread(0)});
  // Whoever chooses a width chooses a power of two.
  faults.push_back(
      {Fails(fails).under(Circumstance::CallersChoose, fails.has(Circumstance::TakesInput)),
       {{&step}, 0, 0, std::nullopt, width},
       step.place});
  return true;
}

/// The two halves of a warp swap values, though a loaded count may have sent the upper one away.
bool WarpMasks::isCutByLoadedBound(Replay &replay, const Moment &moment) {
  constexpr size_t half = lanesPerWarp / 2;
  const Step &step = *moment.step;
  const Term column = fixed(fixed.launch->run->threadIdx[0]);
  // A count that is scaled, rounded or tested otherwise may well be of whole warps.
  const auto isPlainBound = [&](Term test) {
    return sideOfSharedBound(test, column, lanesPerWarp) < 0 &&
           llvm::all_of(
               summandsOf((*test)[0]),
               [&](Term part) {
                 return !part->has(OnData) || (unwrapped(part)->isVariable() &&
                                               magnitude(coefficientOf((*test)[0], part)) == 1);
               });
  };
  if (!readsLane(step) || !step.when->has(OnData) || fixed.block[0] < lanesPerWarp ||
      !fixed(step.offset)->is(UINT32_MAX) || fixed(step.value)->has(OnData) ||
      (step.usedWhen && replay.terms.given(step.usedWhen, step.when)->has(OnData)))
    return false;
  const Term when = fixed(step.when);
  const auto onData =
      llvm::make_filter_range(conjuncts(when), [](Term test) { return test->has(OnData); });
  if (onData.empty() || !llvm::all_of(onData, isPlainBound))
    return false;
  const LaneValues sources = replay.values(step.value);
  if (!moment.may[0] || !replay.usersOf(step)[0] || sources[0] != half || sources[half] != 0)
    return false;
  faults.push_back({failingInBlock(fixed, {}, {replay.thread(0)}).under(Circumstance::TakesData),
                    {{&step}, 0, UINT32_MAX, half},
                    step.place});
  return true;
}

void WarpMasks::observe(Replay &replay, const Moment &moment) {
  const Step &step = *moment.step;
  if (!step.offset || fixed(step.offset)->has(OnData) || reported.contains(&step))
    return;
  if (hasBadWidth(replay, step) || isCutByLoadedBound(replay, moment))
    reported.insert(&step);
  else
    checkLanes(replay, moment);
}

void WarpMasks::checkLanes(Replay &replay, const Moment &moment) {
  const Step &step = *moment.step;
  const LaneValues masks = replay.values(step.offset);
  const LaneValues isUsed = replay.usersOf(step);
  const bool hasSources = readsLane(step) && !fixed(step.value)->has(OnData);
  const LaneValues sources = replay.values(hasSources ? step.value : step.offset);
  const auto width = static_cast<size_t>(lanesPerWarp);
  const bool isInTree =
      hasSources && step.width && fixed(step.width)->is(lanesPerWarp) &&
      trees.contains(step.place) &&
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
        hasSources && isUsed[lane] && (!isInTree || 2 * (lane % width) < source % width) &&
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
