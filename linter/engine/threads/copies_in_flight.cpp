#include "engine/threads/copies_in_flight.h"

namespace cudalint {

void CopiesInFlight::observe(Replay &replay, const Moment &moment, uint32_t now) {
  const Step &step = *moment.step;
  const bool waits = step.kind == Step::Kind::Wait;
  const Int spared = waits && step.value ? replay.fixed(step.value)->constant().value_or(0) : 0;
  for (auto [lane, groups] : llvm::enumerate(threads)) {
    if (!moment.may[lane])
      continue;
    if (!waits)
      ++groups.committed;
    while (waits && static_cast<Int>(groups.finishes.size()) + spared < groups.committed) {
      groups.finishes.push_back(now);
      if (step.takesTurns)
        break;
    }
  }
  lastWait = waits ? &step : lastWait;
}

void CopiesInFlight::finishAll() {
  for (Groups &groups : threads)
    groups.finishes.resize(++groups.committed, 0);
}

std::optional<uint32_t> CopiesInFlight::finishedAt(size_t lane, uint32_t group) const {
  const std::vector<uint32_t> &finishes = threads[lane].finishes;
  return group < finishes.size() ? std::optional(finishes[group]) : std::nullopt;
}

} // namespace cudalint
