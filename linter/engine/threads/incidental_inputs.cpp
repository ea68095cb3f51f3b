#include "engine/threads/incidental_inputs.h"

#include "analysis/limits.h"
#include "engine/witnesses.h"

namespace cudalint {
namespace {

llvm::SmallVector<Int, 2> otherValues(Terms &terms, const Launch &launch, Term input, Int value) {
  if (input->range.high == 1 || value == 0)
    return {1 - value};
  const bool shapesBlock = llvm::any_of(launch.block, [&](Term extent) {
    return llvm::is_contained(terms.hostVariables(extent), input);
  });
  // The larger value is round, so that a ragged size keeps its name.
  const Int round = 2 * static_cast<Int>(llvm::PowerOf2Ceil(static_cast<uint64_t>(value)));
  if (shapesBlock)
    return {std::max<Int>(value / 2, 1),
            mentions(launch.block[0], input) ? std::max<Int>(round, lanesPerWarp) : round};
  constexpr Int farLarger = 32'768;
  return {std::clamp<Int>(value - 1, 1, 2), std::max(round, farLarger)};
}

} // namespace

void dropIncidentalInputs(Terms &terms, const Launch &launch, Replayed &found,
                          llvm::function_ref<Replayed(FixedLaunch &)> play) {
  std::map<decltype(Fails::values), Replayed> replays;
  const auto replayWith = [&](const Fails &fails, size_t index, Int value) -> const Replayed & {
    auto values = fails.values;
    values[index].second = value;
    const auto [slot, isNew] = replays.try_emplace(values);
    if (!isNew)
      return slot->second;
    Scenario::Values chosen;
    for (const auto &pair : values)
      chosen.insert(pair);
    if (std::optional<FixedLaunch> fixed = FixedLaunch::make(terms, launch, {terms, chosen});
        fixed && !(*fixed)(launch.when)->isFalse())
      slot->second = play(*fixed);
    return slot->second;
  };
  const auto dropFrom = [&](auto list) {
    for (auto &decision : found.*list) {
      if (!decision.isClearFailure())
        continue;
      auto &fails = std::get<Fails>(decision.verdict);
      const auto isSame = [&](const auto &other) {
        return other.isClearFailure() && other.place == decision.place &&
               other.failure()->witness.threads == fails.witness.threads &&
               other.failure()->witness.offset == fails.witness.offset;
      };
      for (const auto [index, chosen] : llvm::enumerate(fails.values))
        if (llvm::is_contained(fails.inputs, chosen.first) && !chosen.first->isRealVariable() &&
            llvm::all_of(otherValues(terms, launch, chosen.first, chosen.second), [&](Int value) {
              return llvm::any_of(replayWith(fails, index, value).*list, isSame);
            }))
          leaveUnnamed(fails.witness, chosen.first, chosen.second);
    }
  };
  dropFrom(&Replayed::sharedRaces);
  dropFrom(&Replayed::globalRaces);
  dropFrom(&Replayed::warpFaults);
}

} // namespace cudalint
