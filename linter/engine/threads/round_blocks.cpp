#include "engine/threads/round_blocks.h"

#include "analysis/limits.h"
#include "analysis/trace/events.h"
#include "engine/solve/starting_values.h"

namespace cudalint {
namespace {

/// The failure's launch, with two warps' worth for a size that shapes its block.
std::optional<FixedLaunch> withRoundBlock(Terms &terms, const Run &run, const Fails &fails) {
  const Triple &block = fails.witness.block;
  if (block[0] % lanesPerWarp == 0 || block[1] * block[2] != 1)
    return std::nullopt;
  for (const Term size :
       llvm::make_filter_range(terms.hostVariables(run.launch.block[0]), isSize)) {
    Scenario::Values values;
    for (const auto &chosen : fails.values)
      values.insert(chosen);
    values[size] = 2 * lanesPerWarp;
    Scenario scenario(terms, values);
    const bool isRound = scenario(run.launch.block[0])->constant().value_or(1) % lanesPerWarp == 0;
    if (isRound && llvm::none_of(checksBefore(run.trace, run.launch),
                                 [&](Term test) { return scenario(test)->isFalse(); }))
      if (std::optional<FixedLaunch> round = FixedLaunch::make(terms, run.launch, scenario))
        return round;
  }
  return std::nullopt;
}

} // namespace

void preferRoundBlocks(Terms &terms, const Run &run, Replayed &found,
                       llvm::function_ref<Replayed(FixedLaunch &)> play) {
  const auto first = llvm::find_if(found.sharedRaces, std::mem_fn(&Decision<Race>::isClearFailure));
  std::optional<FixedLaunch> round = first == found.sharedRaces.end() || run.launch.isSynthetic
                                         ? std::nullopt
                                         : withRoundBlock(terms, run, *first->failure());
  if (!round)
    return;
  const Replayed again = play(*round);
  for (Decision<Race> &race : found.sharedRaces)
    for (const Decision<Race> &other : again.sharedRaces)
      if (race.isClearFailure() && other.isClearFailure() &&
          other.fault.earlier == race.fault.earlier && other.fault.later == race.fault.later &&
          (race.fault.isWithinWarp || !other.fault.isWithinWarp))
        race = other;
}

} // namespace cudalint
