#include "engine/threads/play.h"

#include "analysis/trace/guards.h"
#include "engine/evidence.h"
#include "engine/solve/starting_values.h"
#include "engine/threads/any_block.h"
#include "engine/threads/convergence.h"
#include "engine/threads/handovers.h"
#include "engine/threads/incidental_inputs.h"
#include "engine/threads/phased_races.h"
#include "engine/threads/proxy_fences.h"
#include "engine/threads/races.h"
#include "engine/threads/round_blocks.h"
#include "engine/threads/scatters.h"
#include "engine/threads/table_fill.h"
#include "engine/threads/warp_masks.h"
#include "engine/witnesses.h"

#include <llvm/ADT/Sequence.h>

#include <set>

namespace cudalint {
namespace {

constexpr int64_t iterationsWithinBlock = 40;
constexpr int64_t iterationsAcrossBlocks = 2;
/// In steps taken by one thread: hundreds of launches of a small kernel.
constexpr int64_t workForKernel = 2'000'000;

bool cooperates(const Step &step) {
  return step.kind == Step::Kind::Barrier || step.kind == Step::Kind::Warp || step.barrier ||
         step.isInShared();
}

/// With a fixed block, threads meet in shared memory in the same way however the launch is reached.
bool isPlayableUnreached(const Run &run) {
  return run.launch.hasFixedBlock() && llvm::any_of(run.steps(), cooperates);
}

/// Whether the two threads lie apart only along axes that a caller chooses, and that neither access
/// is indexed by.
bool takesShapeOfCaller(const Fails &fails, const Race &race, const Launch &launch) {
  const Thread &first = fails.witness.threads[0];
  const Thread &second = fails.witness.threads[1];
  const unsigned indexed = race.earlier->offset->traits | race.later->offset->traits;
  const auto isChosen = [&](Term extent, unsigned trait) {
    return isExtentOfDim3(unwrapped(extent)) && (indexed & trait) == 0;
  };
  return llvm::all_of(llvm::seq(3U), [&](unsigned axis) {
    return (first.thread[axis] == second.thread[axis] ||
            isChosen(launch.block[axis], onThreadAxis(axis))) &&
           (first.block[axis] == second.block[axis] ||
            isChosen(launch.grid[axis], onBlockAxis(axis)));
  });
}

/// Whether the two blocks lie apart along y or z, where a caller chooses the grid.
bool takesRowsOfBlocks(const Fails &fails, const Launch &launch) {
  return llvm::any_of(llvm::seq(1U, 3U), [&](unsigned axis) {
    return isExtentOfDim3(unwrapped(launch.grid[axis])) &&
           fails.witness.threads[0].block[axis] != fails.witness.threads[1].block[axis];
  });
}

/// Whether the race is between two rounds of a loop that strides over a grid which a caller makes.
bool takesStrideOverDim3(const Race &race, const Launch &launch) {
  const llvm::ArrayRef<Step> steps = launch.run->steps;
  const auto holdsBoth = [&](const Step &loop) {
    return loop.kind == Step::Kind::LoopBegin && &loop < race.later &&
           race.earlier < steps.begin() + loop.loopEnd;
  };
  const auto loop = llvm::find_if(llvm::reverse(steps), holdsBoth);
  return race.earlier > race.later && loop != steps.rend() &&
         llvm::any_of(llvm::map_range(launch.grid, unwrapped), [&](Term blocks) {
           return isExtentOfDim3(blocks) && mentions(loop->when, blocks);
         });
}

/// Whether its threads write shared memory and meet at a barrier of the loop's own.
bool isTileLoop(llvm::ArrayRef<Step> steps, size_t loop) {
  if (steps[loop].kind != Step::Kind::LoopBegin)
    return false;
  bool hasBarrier = false;
  for (size_t index = loop + 1; index < steps[loop].loopEnd;
       index = std::max(index + 1, steps[index].loopEnd))
    hasBarrier |= steps[index].kind == Step::Kind::Barrier;
  return hasBarrier && std::any_of(&steps[loop], steps.begin() + steps[loop].loopEnd, writesShared);
}

template <typename Fault>
void doubtEach(Decisions<Fault> &decisions, Circumstance circumstance) {
  for (Decision<Fault> &decision : decisions)
    if (auto *fails = std::get_if<Fails>(&decision.verdict))
      fails->under(circumstance);
}

/// Then that block is what this launch gets too, where the code that sets it was not followed.
bool isBlockKnownElsewhere(const Analysis &analysis, const Run &run) {
  return !run.launch.isSynthetic && anyHas(run.launch.block, OnHavoc) &&
         llvm::any_of(analysis.runs(), [&](const Run &other) {
           return other.launch.place == run.launch.place && other.launch.hasFixedBlock();
         });
}

class Player {
public:
  Player(Terms &terms, ReplayHistory &history)
      : terms(terms), history(history), spent(history.work) {}

  Replayed found;

  void playBlocks(FixedLaunch &fixed) {
    const llvm::ArrayRef<Step> steps = fixed.launch->run->steps;
    if (llvm::none_of(steps, cooperates))
      return;
    // The last block is where the data runs out. It matters only if a condition can tell it apart.
    llvm::SmallVector<Triple, 2> blocks{Triple{}};
    if (fixed.blocks() > 1 && llvm::any_of(steps, [&](const Step &step) {
          return cooperates(step) && fixed(step.when)->has(OnBlock);
        }))
      blocks.push_back({fixed.grid[0] - 1, fixed.grid[1] - 1, fixed.grid[2] - 1});
    // In the corner, a cut along one axis may make up for the cut along the other.
    if (fixed.grid[0] > 1 && fixed.grid[1] > 1 && llvm::any_of(steps, [](const Step &step) {
          return step.kind == Step::Kind::Barrier && step.when->has(OnThread) &&
                 step.when->has(OnBlock);
        }))
      blocks.append({{fixed.grid[0] - 1, 0, 0}, {0, fixed.grid[1] - 1, 0}});
    for (const Triple &block : blocks) {
      RaceFinder races(fixed, /*isShared=*/true, found.sharedRaces);
      Convergence convergence(fixed, found);
      WarpMasks masks(fixed, found.warpFaults);
      Replay replay(terms, fixed, block, iterationsWithinBlock);
      if (!replay.run({&races, &convergence, &masks}, spent))
        leaveOpenWithinBlock({Reason::ReplayBudget, fixed.launch->kernel->place});
      for (const Step *loop : replay.repeatedLoops)
        history.triesLeft[loop->place] = 0;
    }
    if (WarpLog::isNeededFor(steps))
      playPhases(fixed);
  }

  /// Most missing barriers belong between two iterations. A loop that no sample took round twice,
  /// or that lay beyond the budget, gets sizes of its own and is played alone.
  void playTileLoops(Scenarios &scenarios, const Run &run, const FixedLaunch &sample) {
    constexpr unsigned mostTries = 8;
    std::set<Place> seen;
    for (const auto [index, loop] : llvm::enumerate(run.steps())) {
      if (!isTileLoop(run.steps(), index) || !seen.insert(loop.place).second)
        continue;
      unsigned &tries = history.triesLeft.try_emplace(loop.place, mostTries).first->second;
      if (tries == 0)
        continue;
      --tries;
      std::optional<FixedLaunch> fixed = fixLaunchRepeating(scenarios, run.trace, sample, loop);
      if (!fixed)
        continue;
      RaceFinder races(*fixed, /*isShared=*/true, found.sharedRaces);
      if (!Replay(terms, *fixed, {}, 2).run({&races}, spent, index, loop.loopEnd))
        found.sharedRaces.push_back({Unknown{Reason::ReplayBudget, loop.place}});
      tries = 0;
    }
  }

  bool awaitsTileLoop(const Run &run) const {
    return llvm::any_of(llvm::seq(run.steps().size()), [&](size_t index) {
      const auto tries = isTileLoop(run.steps(), index)
                             ? history.triesLeft.find(run.steps()[index].place)
                             : history.triesLeft.end();
      return tries != history.triesLeft.end() && tries->second > 0;
    });
  }

  /// The races that the order of one thread's steps shows.
  void readSteps(FixedLaunch &fixed) {
    const auto add = [&](Decisions<Race> &races, const Race &race, const Thread &other) {
      races.push_back({failing(fixed, {}, {{}, other}).under(Circumstance::TakesData), race,
                       race.later->place});
    };
    if (fixed.threadsPerBlock() == 1)
      return;
    const Thread next{{}, Lanes(fixed.block, {}).coordinates(1)};
    for (const Race &race : readsAmidAtomics(terms, *fixed.launch->run))
      add(found.globalRaces, race, fixed.grid[0] > 1 ? Thread{{1, 0, 0}, {}} : next);
    for (const Race &race : updatesOfSharedBins(fixed))
      add(found.globalRaces, race, next);
    for (const Race &race : readsAmidAppends(terms, *fixed.launch->run))
      add(found.sharedRaces, race, next);
    for (const Race &race : writesUnfencedForCopies(fixed.launch->run->steps))
      found.sharedRaces.push_back(
          {failing(fixed, {}, {next, {}}).under(Circumstance::Practice), race, race.later->place});
  }

  void playGrid(FixedLaunch &fixed) {
    for (const Race &race :
         fixed.grid[0] > 1 ? faultyHandovers(terms, fixed.launch->run->steps) : std::vector<Race>())
      (race.later->object->space == Space::Shared ? found.sharedRaces : found.globalRaces)
          .push_back({failing(fixed, {}, {{{1, 0, 0}, {}}, {}}).under(Circumstance::Practice), race,
                      race.later->place});
    RaceFinder races(fixed, /*isShared=*/false, found.globalRaces);
    if (!races.hasSubjects())
      return;
    const auto playBlock = [&](const Triple &block) {
      if (!Replay(terms, fixed, block, iterationsAcrossBlocks).run({&races}, spent))
        found.globalRaces.push_back({Unknown{Reason::ReplayBudget, fixed.launch->kernel->place}});
    };
    playBlock({});
    for (size_t axis = 0; axis < 3; ++axis) {
      // An unknown number of blocks may well be 1, if the kernel never asks which block it is.
      const auto asksForBlock = [&](const Step &step) {
        return step.isAccess() && step.offset->has(onBlockAxis(axis));
      };
      if (fixed.grid[axis] == 1 ||
          (anyHas(fixed.scenario.inputsOf({fixed.launch->grid[axis]}), OnHavoc) &&
           llvm::none_of(fixed.launch->run->steps, asksForBlock)))
        continue;
      // A neighbour meets a stencil, and the last block a reversal.
      for (const Int index : std::set<Int>{1, axis == 0 ? fixed.grid[0] - 1 : 1}) {
        Triple block{};
        block[axis] = index;
        races.beginBlock();
        playBlock(block);
      }
    }
  }

  void leaveOpen(const Unknown &unknown) {
    found.globalRaces.push_back({unknown});
    leaveOpenWithinBlock(unknown);
  }

  /// Where a caller hands over the block, two of its rows or layers race only if they do so in
  /// every usual shape.
  void doubtShapeOfCaller(const FixedLaunch &sample, bool canAffordMore) {
    const Extents &block = sample.launch->block;
    for (const bool isShared : {true, false}) {
      Decisions<Race> &races = isShared ? found.sharedRaces : found.globalRaces;
      bool isSuspect = false;
      for (Decision<Race> &race : races) {
        auto *fails = race.isClearFailure() ? std::get_if<Fails>(&race.verdict) : nullptr;
        // Such a caller may well ask for one thread, or for one block along an axis.
        if (fails && !isShared && !race.fault.isOneUpdate() &&
            takesShapeOfCaller(*fails, race.fault, *sample.launch)) {
          fails->under(Circumstance::UnknownBlock);
          continue;
        }
        // A `dim3` has a second row of blocks only if its maker says so.
        if (fails && !isShared && takesRowsOfBlocks(*fails, *sample.launch)) {
          fails->under(Circumstance::UnknownBlock);
          continue;
        }
        // Its maker may well give each element a block, so that nothing strides over the grid.
        if (fails && takesStrideOverDim3(race.fault, *sample.launch)) {
          fails->under(Circumstance::CallersChoose);
          continue;
        }
        // A collective is written for the block that it gets.
        if (fails && race.fault.earlier->isCollective && race.fault.later->isCollective)
          continue;
        for (size_t axis = 1; fails && axis < 3; ++axis)
          if (isExtentOfDim3(unwrapped(block[axis])) &&
              fails->witness.threads[0].thread[axis] != fails->witness.threads[1].thread[axis]) {
            fails->under(Circumstance::UnknownBlock);
            isSuspect = true;
          }
      }
      if (isSuspect && canAffordMore)
        llvm::append_range(races, racesOfAnyBlock(terms, sample, isShared, spent));
    }
  }

  void doubt(Circumstance circumstance) {
    const auto addTo = [&](auto &...lists) { (doubtEach(lists, circumstance), ...); };
    addTo(found.globalRaces, found.sharedRaces, found.unwrittenReads, found.divergences,
          found.warpFaults);
  }

private:
  void playPhases(FixedLaunch &fixed) {
    WarpLog log(fixed);
    Replay replay(terms, fixed, {}, iterationsWithinBlock);
    if (!replay.run({&log}, spent))
      return found.sharedRaces.push_back(
          {Unknown{Reason::ReplayBudget, fixed.launch->kernel->place}});
    log.finish();
    llvm::append_range(found.sharedRaces, racesAcrossPhases(replay, log));
  }

  void leaveOpenWithinBlock(const Unknown &unknown) {
    found.sharedRaces.push_back({unknown});
    found.unwrittenReads.push_back({unknown});
    found.divergences.push_back({unknown});
    found.warpFaults.push_back({unknown});
  }

  Terms &terms;
  ReplayHistory &history;
  int64_t &spent;
};

/// A replay that found nothing has tried some blocks and iterations, and proved nothing.
template <typename Fault>
Decisions<Fault> orTried(const Decisions<Fault> &decisions) {
  return decisions.empty() ? Decisions<Fault>{{tried}} : decisions;
}

} // namespace

Replayed play(Engine &engine, const Run &run, ReplayHistory &history) {
  int64_t &spent = history.work;
  Player player(engine.terms, history);
  const llvm::MutableArrayRef<FixedLaunch> samples = engine.samples(run);
  if (samples.empty()) {
    if (std::optional<FixedLaunch> guessed =
            isPlayableUnreached(run) && (spent <= workForKernel || player.awaitsTileLoop(run))
                ? fixUnreachedLaunch(engine.scenarios, run.trace, run.launch)
                : std::nullopt) {
      if (spent <= workForKernel)
        player.playBlocks(*guessed);
      player.playTileLoops(engine.scenarios, run, *guessed);
      // Of what may not be the program's values, only a race is the kernel's own fault.
      player.found = {.sharedRaces = std::move(player.found.sharedRaces)};
    }
    player.leaveOpen(engine.unreached(run.launch));
  } else if (spent > workForKernel) {
    player.leaveOpen({Reason::ReplayBudget, run.launch.place});
  } else {
    player.playBlocks(samples.front());
    player.playGrid(samples.front());
    // Awkward sizes may leave too few threads at work, and a default may hide a ragged last block.
    auto *awkward = llvm::find_if(samples.drop_front(), [](const FixedLaunch &fixed) {
      return fixed.sample == Sample::Awkward;
    });
    const auto isOtherMode = [](const FixedLaunch &fixed) {
      return fixed.sample == Sample::OtherMode;
    };
    const auto ordinary = samples.take_until(isOtherMode);
    if (ordinary.size() > 1)
      player.playBlocks(awkward == samples.end() ? ordinary.back() : *awkward);
    for (FixedLaunch &fixed : samples.drop_front(ordinary.size())) {
      player.playBlocks(fixed);
      player.playGrid(fixed);
    }
  }
  if (!samples.empty()) {
    player.playTileLoops(engine.scenarios, run, samples.front());
    player.readSteps(samples.front());
  }
  if (isBlockKnownElsewhere(engine.analysis, run))
    player.doubt(Circumstance::UnknownBlock);
  else if (!samples.empty() && !run.launch.isSynthetic)
    player.doubtShapeOfCaller(samples.front(), spent <= workForKernel);
  if (run.launch.isSynthetic && !run.launch.hasFixedBlock()) {
    Replayed &found = player.found;
    const bool mayRaceInShared = !found.sharedRaces.empty() || !found.unwrittenReads.empty();
    // A kernel that never asks which thread it is may well be meant for one.
    const bool mayRaceInGlobal =
        llvm::any_of(found.globalRaces, std::mem_fn(&Decision<Race>::isClearFailure)) &&
        tellsApart(*run.launch.run, OnThreadX);
    player.doubt(Circumstance::UnknownBlock);
    for (const bool isShared : {true, false})
      if ((isShared ? mayRaceInShared : mayRaceInGlobal) && !samples.empty() &&
          spent <= workForKernel)
        llvm::append_range(isShared ? found.sharedRaces : found.globalRaces,
                           racesOfAnyBlock(engine.terms, samples.front(), isShared, spent));
  }
  // Nothing says that there is a second block.
  if (run.launch.isSynthetic)
    for (Decision<Race> &race : player.found.globalRaces)
      if (auto *fails = std::get_if<Fails>(&race.verdict);
          fails && fails->witness.threads.size() > 1)
        fails->under(Circumstance::UnknownBlock,
                     fails->witness.threads[0].block != fails->witness.threads[1].block);
  if (run.kernel().hasMadeUpArguments || llvm::any_of(run.steps(), isInMadeUpCode)) {
    // A vector of another type leaves other slots unwritten, but threads meet just the same.
    if (run.kernel().hasMadeUpNumbers || llvm::any_of(run.steps(), hasMadeUpNumbers))
      player.doubt(Circumstance::MadeUpArguments);
    else
      doubtEach(player.found.unwrittenReads, Circumstance::MadeUpArguments);
    player.leaveOpen({Reason::MadeUpArguments, run.kernel().place});
  }
  const auto playAgain = [&](FixedLaunch &fixed) {
    ReplayHistory apart;
    Player again(engine.terms, apart);
    if (history.workOnWitnesses <= workForKernel) {
      again.playBlocks(fixed);
      if (llvm::any_of(player.found.globalRaces, std::mem_fn(&Decision<Race>::isClearFailure)))
        again.playGrid(fixed);
    }
    history.workOnWitnesses += apart.work;
    return std::move(again.found);
  };
  preferRoundBlocks(engine.terms, run, player.found, playAgain);
  dropIncidentalInputs(engine.terms, run.launch, player.found, playAgain);
  return std::move(player.found);
}

Decisions<Race> decide(Engine &engine, const SharedRaceFree &run) {
  return orTried(engine.replayed(run).sharedRaces);
}

Decisions<Race> decide(Engine &engine, const GlobalRaceFree &run) {
  return orTried(engine.replayed(run).globalRaces);
}

Decisions<Divergence> decide(Engine &engine, const BarriersUniform &run) {
  Decisions<Divergence> decisions = engine.replayed(run).divergences;
  if (std::optional<Decision<Divergence>> skipped = checkTableAfterReturn(engine, run))
    decisions.push_back(std::move(*skipped));
  return orTried(decisions);
}

Decisions<WarpFault> decide(Engine &engine, const MasksMatch &run) {
  return orTried(engine.replayed(run).warpFaults);
}

Decisions<UnwrittenRead> decide(Engine &engine, const SharedWritten &run) {
  const Replayed &replayed = engine.replayed(run);
  Decisions<UnwrittenRead> decisions = replayed.unwrittenReads;
  // A read that comes too early is a race, and has that cure.
  std::erase_if(decisions, [&](const Decision<UnwrittenRead> &read) {
    return llvm::any_of(replayed.sharedRaces, [&](const Decision<Race> &race) {
      return race.isClearFailure() &&
             llvm::is_contained({race.fault.earlier, race.fault.later}, read.fault.step);
    });
  });
  if (std::optional<Decision<UnwrittenRead>> unfilled = checkTableFill(engine, run))
    decisions.push_back(std::move(*unfilled));
  return orTried(decisions);
}

} // namespace cudalint
