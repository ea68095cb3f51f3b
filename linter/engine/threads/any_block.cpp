#include "engine/threads/any_block.h"

#include "analysis/limits.h"
#include "engine/threads/convergence.h"
#include "engine/threads/races.h"
#include "model/walk.h"

namespace cudalint {
namespace {

constexpr int64_t iterations = 12;

bool namesRows(const Function &kernel) {
  return anyNode(kernel.body, [](const Node &node) {
    return node.op == Op::Coordinate && coordinateOf(node) == Coordinate::ThreadIdx &&
           axisOf(node) == 1;
  });
}

std::vector<Triple> usualBlocks(const Launch &launch) {
  std::vector<Triple> blocks;
  if (!launch.block[2]->is(1) && (launch.isSynthetic || tellsApart(*launch.run, onThreadAxis(2))))
    return blocks;
  if (!launch.block[1]->is(1))
    blocks = {{8, 8, 1}, {16, 16, 1}, {32, 4, 1}, {32, 8, 1}, {32, 32, 1}};
  // A helper for any shape of block says nothing of this kernel's.
  if (launch.block[1]->is(1) || (!launch.block[1]->isConstant() && !namesRows(*launch.kernel)))
    for (Int threads = 32; threads <= 1024; threads *= 2)
      blocks.push_back({threads, 1, 1});
  std::erase_if(blocks, [&](const Triple &block) {
    return (launch.kernel->maxThreads > 0 && block[0] * block[1] > launch.kernel->maxThreads) ||
           (block[0] < lanesPerWarp && worksInWarps(*launch.run));
  });
  // The block that the kernel declares is the most natural witness.
  if (const auto declared = llvm::find(blocks, Triple{launch.kernel->maxThreads, 1, 1});
      declared != blocks.end())
    std::rotate(blocks.begin(), declared, declared + 1);
  return blocks;
}

bool isBetween(const Decision<Race> &race, const Step *one, const Step *other) {
  return race.isClearFailure() &&
         std::minmax(race.fault.earlier, race.fault.later) == std::minmax(one, other);
}

/// Nothing if the kernel does not fit the block. No race if that cannot be told.
std::optional<Decisions<Race>> racesWith(Terms &terms, const FixedLaunch &sample,
                                         const Triple &block, bool isShared, int64_t &spent) {
  const Launch &launch = *sample.launch;
  Scenario::Values values = sample.scenario.values();
  for (size_t axis = 0; axis < 3; ++axis)
    if (unwrapped(launch.block[axis])->isVariable())
      values[unwrapped(launch.block[axis])] = block[axis];
  std::optional<FixedLaunch> fixed = FixedLaunch::make(terms, launch, {terms, values});
  if (!fixed || (*fixed)(launch.when)->isFalse())
    return std::nullopt;
  Replayed found;
  RaceFinder races(*fixed, /*isShared=*/true, found.sharedRaces);
  RaceFinder inGlobal(*fixed, /*isShared=*/false, found.globalRaces);
  Convergence convergence(*fixed, found);
  llvm::SmallVector<Observer *, 3> observers{&races, &convergence};
  if (!isShared)
    observers.push_back(&inGlobal);
  if (!Replay(terms, *fixed, {}, iterations).run(observers, spent))
    return Decisions<Race>();
  const auto isUnfilled = [&](const Decision<UnwrittenRead> &read) {
    return read.failure() && llvm::none_of(found.sharedRaces, [&](const Decision<Race> &race) {
             return race.fault.earlier == read.fault.step;
           });
  };
  if (races.hasLeftBounds() || llvm::any_of(found.unwrittenReads, isUnfilled))
    return std::nullopt;
  return std::move(isShared ? found.sharedRaces : found.globalRaces);
}

} // namespace

Decisions<Race> racesOfAnyBlock(Terms &terms, const FixedLaunch &sample, bool isShared,
                                int64_t &spent) {
  std::vector<Decisions<Race>> byBlock;
  for (const Triple &block : usualBlocks(*sample.launch))
    if (std::optional<Decisions<Race>> races = racesWith(terms, sample, block, isShared, spent)) {
      if (llvm::none_of(*races, std::mem_fn(&Decision<Race>::isClearFailure)))
        return {};
      byBlock.push_back(std::move(*races));
    }
  if (byBlock.empty())
    return {};
  // The first block of several warps is the witness.
  // A kernel that fits a single warp and no more has no other.
  const bool isOneWarp =
      byBlock.size() == 1 && llvm::all_of(byBlock[0], [](const Decision<Race> &race) {
        return !race.isClearFailure() ||
               race.failure()->witness.block == Triple{lanesPerWarp, 1, 1};
      });
  const auto isAcrossWarps = [&](const Decision<Race> &race) {
    return race.isClearFailure() && (isOneWarp || !race.fault.isWithinWarp);
  };
  const auto witnessed = llvm::find_if(
      byBlock, [&](const Decisions<Race> &races) { return llvm::any_of(races, isAcrossWarps); });
  Decisions<Race> everywhere;
  for (const Decision<Race> &race : witnessed == byBlock.end() ? Decisions<Race>() : *witnessed) {
    const auto showsIn = [&](const Decisions<Race> &races) {
      return llvm::any_of(races, [&](const Decision<Race> &other) {
        return isBetween(other, race.fault.earlier, race.fault.later);
      });
    };
    if (isAcrossWarps(race) && llvm::all_of(byBlock, showsIn))
      everywhere.push_back(race);
  }
  return everywhere;
}

} // namespace cudalint
