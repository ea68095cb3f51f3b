#include "engine/threads/round_blocks.h"

#include "analysis/limits.h"
#include "analysis/trace/events.h"
#include "engine/solve/starting_values.h"

namespace cudalint {
namespace {

/// The failure's launch, with two warps' worth for the one size that shapes its block.
std::optional<FixedLaunch> withRoundBlock(Terms &terms, const Run &run, const Fails &fails) {
  const Triple &block = fails.witness.block;
  const llvm::ArrayRef<Term> sizes = terms.hostVariables(run.launch.block[0]);
  if (block[0] % lanesPerWarp == 0 || block[1] * block[2] != 1 || sizes.size() != 1 ||
      !isSize(sizes[0]))
    return std::nullopt;
  Scenario::Values values;
  for (const auto &chosen : fails.values)
    values.insert(chosen);
  values[sizes[0]] = 2 * lanesPerWarp;
  Scenario scenario(terms, values);
  if (llvm::any_of(checksBefore(run.trace, run.launch),
                   [&](Term test) { return scenario(test)->isFalse(); }))
    return std::nullopt;
  return FixedLaunch::make(terms, run.launch, scenario);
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
