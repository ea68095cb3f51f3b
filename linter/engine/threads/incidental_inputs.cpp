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
  // Nothing for a value with which there is no such launch.
  std::map<decltype(Fails::values), std::optional<Replayed>> replays;
  const auto replayWith = [&](const Fails &fails, size_t index, Int value) -> const auto & {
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
      const auto isAlike = [&](const auto &other) {
        return other.isClearFailure() && other.place == decision.place;
      };
      const auto isSame = [&](const auto &other) {
        return isAlike(other) && other.failure()->witness.threads == fails.witness.threads &&
               other.failure()->witness.offset == fails.witness.offset;
      };
      for (const auto [index, chosen] : llvm::enumerate(fails.values)) {
        const auto [input, value] = chosen;
        Witness::Input *shown = shownInput(fails.witness, input, value);
        if (!shown || !llvm::is_contained(fails.inputs, input))
          continue;
        const llvm::SmallVector<Int, 2> others = otherValues(terms, launch, input, value);
        size_t launched = 0;
        size_t same = 0;
        const bool failsWithEach = llvm::all_of(others, [&](Int other) {
          const std::optional<Replayed> &replay = replayWith(fails, index, other);
          launched += replay.has_value();
          same += replay && llvm::any_of((*replay).*list, isSame);
          return !replay || llvm::any_of((*replay).*list, isAlike);
        });
        if (same == others.size())
          leaveUnnamed(fails.witness, input, value);
        else
          shown->isOneOfMany = failsWithEach && launched > 0 && input->range.high > 1;
      }
    }
  };
  dropFrom(&Replayed::sharedRaces);
  dropFrom(&Replayed::globalRaces);
  dropFrom(&Replayed::warpFaults);
}

} // namespace cudalint
