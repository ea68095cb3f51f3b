#include "engine/threads/warp_log.h"

#include "analysis/limits.h"
#include "engine/threads/loaded_data.h"

namespace cudalint {
namespace {

/// Whether it may order threads in a way that the log has no words for.
bool mayBeOwnProtocol(const Step &step) {
  return (step.kind == Step::Kind::Unresolved && step.mayOrder()) ||
         step.kind == Step::Kind::GridBarrier ||
         (step.isAccess() && (step.kind == Step::Kind::Atomic || step.isPolling));
}

/// Loaded data may say how often a loop runs. Any other test of it leaves the path open.
bool isOnKnownPath(FixedLaunch &fixed, const Step &step) {
  return llvm::none_of(conjuncts(fixed(step.when)), [](Term test) {
    return test->has(OnData) && (!test->has(OnCounter) || test->has(OnThread | OnExchange));
  });
}

/// Takes one warp's copies that count on a barrier, and its calls that expect their bytes, either
/// before or after them. Those of unknown size bring what is expected. Returns the first action
/// that has no such partner.
const WarpAction *shareOutBytes(llvm::ArrayRef<WarpAction *> actions) {
  if (llvm::none_of(actions, [](const WarpAction *action) { return action->step->isUnsized; }))
    return nullptr;
  const auto takeRun = [&] {
    const auto run = actions.take_while([&](const WarpAction *action) {
      return action->step->isBulk == actions.front()->step->isBulk;
    });
    actions = actions.drop_front(run.size());
    return run;
  };
  while (!actions.empty()) {
    llvm::ArrayRef<WarpAction *> expected = takeRun();
    llvm::ArrayRef<WarpAction *> copies = takeRun();
    if (copies.empty())
      return expected.front();
    if (expected.front()->step->isBulk)
      std::swap(expected, copies);
    for (WarpAction *copy : copies)
      copy->bytes = 0;
    for (const WarpAction *call : expected)
      copies.back()->bytes += call->bytes;
  }
  return nullptr;
}

} // namespace

bool WarpLog::isNeededFor(llvm::ArrayRef<Step> steps) {
  return llvm::any_of(steps, [](const Step &step) { return step.barrier || step.isBulk; });
}

WarpLog::WarpLog(const FixedLaunch &fixed)
    : warps(static_cast<size_t>((fixed.threadsPerBlock() + lanesPerWarp - 1) / lanesPerWarp)) {}

bool WarpLog::wants(const Step &step) const {
  if (step.isAccess())
    return (step.isInShared() && !step.isCollective && !step.object->ofOtherBlock) ||
           (step.isBulk && step.width) || mayBeOwnProtocol(step);
  return step.barrier || step.kind == Step::Kind::Barrier || step.kind == Step::Kind::Commit ||
         step.kind == Step::Kind::Wait || mayBeOwnProtocol(step);
}

void WarpLog::skip(llvm::ArrayRef<Step> steps) {
  if (llvm::none_of(steps, [&](const Step &step) { return wants(step) && !step.isAccess(); }))
    return;
  hasSkippedIterations = true;
  for (Warp &warp : warps)
    warp.isCutShort |= !warp.actions.empty() && warp.actions.back().step >= steps.begin() &&
                       warp.actions.back().step < steps.end();
}

void WarpLog::addAccess(Replay &replay, const Moment &moment) {
  const Step &step = *moment.step;
  Term offset = replay.fixed(step.offset);
  if (!step.writes() && isPickedByData(offset) && !step.when->has(OnData))
    offset = knownPartOf(replay.terms, offset);
  const bool isPlaced = step.isInShared() && !offset->has(OnData | OnHost);
  const LaneValues offsets = replay.lanes(offset);
  const LaneValues barriers = replay.values(step.barrier ? step.barrier : offset);
  for (size_t lane = 0; lane < replay.lanes.count(); ++lane) {
    Warp &warp = warps[lane / lanesPerWarp];
    if (!moment.may[lane] || warp.isCutShort)
      continue;
    const bool isFirst = step.isBulk || lane % lanesPerWarp == 0 || !moment.may[lane - 1];
    if (isFirst)
      warp.actions.push_back({&step, barriers[lane], std::nullopt,
                              step.width ? static_cast<int64_t>(step.bytes()) : 0});
    if (isPlaced)
      warp.actions.back().offsets.emplace_back(lane, offsets[lane]);
  }
}

void WarpLog::addSignal(Replay &replay, const Moment &moment) {
  const Step &step = *moment.step;
  const Term none = replay.terms.number(0);
  const bool hasValue = step.value && !replay.fixed(step.value)->has(OnData | OnHost);
  const LaneValues barriers = replay.values(step.barrier ? step.barrier : none);
  const LaneValues values = replay.values(hasValue ? step.value : none);
  const LaneValues bytes = replay.values(step.width ? step.width : none);
  for (const auto [index, warp] : llvm::enumerate(warps)) {
    const size_t before = warp.actions.size();
    const size_t end = std::min<size_t>((index + 1) * lanesPerWarp, replay.lanes.count());
    for (size_t lane = index * lanesPerWarp; lane < end && !warp.isCutShort; ++lane) {
      if (!moment.may[lane])
        continue;
      if (warp.actions.size() == before || warp.actions.back().barrier != barriers[lane]) {
        warp.actions.push_back({&step, barriers[lane],
                                hasValue ? std::optional(values[lane]) : std::nullopt,
                                bytes[lane]});
      } else if (step.kind == Step::Kind::Arrive ||
                 (step.kind == Step::Kind::SetCount && step.takesTurns)) {
        warp.actions.back().value = warp.actions.back().value.value_or(0) + values[lane];
        warp.actions.back().bytes += bytes[lane];
      }
    }
  }
}

void WarpLog::finish() {
  for (Warp &warp : warps) {
    std::map<int64_t, std::vector<WarpAction *>> byBarrier;
    for (WarpAction &action : warp.actions)
      if (action.bytes != 0)
        byBarrier[action.barrier].push_back(&action);
    const WarpAction *end = warp.actions.data() + warp.actions.size();
    for (const auto &[barrier, actions] : byBarrier)
      if (const WarpAction *unmatched = shareOutBytes(actions); unmatched && unmatched < end) {
        end = unmatched;
        unclear = unclear ? unclear : unmatched->step;
        warp.isCutShort = true;
      }
    warp.actions.resize(static_cast<size_t>(end - warp.actions.data()));
  }
}

void WarpLog::observe(Replay &replay, const Moment &moment) {
  const Step &step = *moment.step;
  const auto isKnown = [&](Term term) {
    return !term || !replay.fixed(term)->has(OnData | OnHost);
  };
  const bool isClear = isOnKnownPath(replay.fixed, step) && !mayBeOwnProtocol(step) &&
                       isKnown(step.barrier) && isKnown(step.width) &&
                       (step.isAccess() || step.kind == Step::Kind::Await || isKnown(step.value));
  if (isClear)
    return step.isAccess() ? addAccess(replay, moment) : addSignal(replay, moment);
  if (step.isAccess() && !step.isBulk && !mayBeOwnProtocol(step))
    return;
  unclear = unclear ? unclear : &step;
  for (size_t lane = 0; lane < replay.lanes.count(); ++lane)
    warps[lane / lanesPerWarp].isCutShort |= moment.may[lane] != 0;
}

} // namespace cudalint
