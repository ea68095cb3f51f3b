// What `RaceFinder` makes of two accesses that meet: their witness, and what it rests on.
#include "analysis/trace/events.h"
#include "analysis/trace/guards.h"
#include "analysis/trace/real_results.h"
#include "engine/threads/loaded_data.h"
#include "engine/threads/own_data.h"
#include "engine/threads/protocols.h"
#include "engine/threads/races.h"
#include "engine/witnesses.h"

namespace cudalint {
namespace {

/// Whether each block has a row whose stride is one input, and whose length is another.
bool mayOutgrowStride(FixedLaunch &fixed, const Step &step) {
  Variables strides;
  for (const Term part : summandsOf(step.offset))
    if (part->has(OnBlock) && !llvm::any_of(fixed.launch->block, [&](Term extent) {
          return extent->has(OnHost) && llvm::is_contained(part->operands, extent);
        }))
      llvm::append_range(strides, fixed.scenario.inputsOf({part}));
  return !strides.empty() && llvm::any_of(conjuncts(step.when), [&](Term test) {
    return test->has(OnThread) && !test->has(OnBlock) &&
           !isSubset(fixed.scenario.inputsOf({test}), strides);
  });
}

/// A block's size may be anything that is accepted, however the host has come by it. So may a count
/// that its threads share out in a loop.
bool restsOnCarried(FixedLaunch &fixed, Term condition, llvm::function_ref<Term(Term)> forThread) {
  llvm::SmallVector<Term, 8> parts;
  for (const Term test : conjuncts(condition))
    if (test->has(OnCarried) &&
        (!test->isComparison() || !test->has(OnThread) || !test->has(OnCounter)))
      parts.push_back(forThread(test));
  const Variables shape = fixed.scenario.inputsOf(fixed.launch->block);
  return llvm::any_of(fixed.scenario.inputsOf(parts), [&](Term input) {
    return input->has(OnCarried) && !llvm::is_contained(shape, input);
  });
}

/// Whether a thread's `+=` takes the arm of a choice that is zero.
bool addsNothing(const Step &step, llvm::function_ref<Term(Term)> forThread) {
  const auto isZero = [&](Term part) {
    if (part->kind != Kind::Choice || (*part)[0]->has(OnData))
      return false;
    const Term test = forThread((*part)[0]);
    const Term arm = (*part)[test->isTrue() ? 1 : 2];
    return test->isConstant() && (arm->isConstant() || arm->kind == Kind::Real) && arm->value == 0;
  };
  return step.kind == Step::Kind::Write && step.isUpdate && step.value &&
         step.value->operands.size() == 2 &&
         (step.value->kind == Kind::Sum ? step.value->value == 0
                                        : isResultOf(step.value, Shape::Add)) &&
         llvm::any_of(step.value->operands, isZero);
}

/// Whether inputs enter the index only as divisors, which put threads together and not apart. A
/// test may pick one thread of each such group.
bool onlyGroupsThreads(const Step &step) {
  const auto isFreeOfStrides = [](Term summand) {
    const Term part = unwrapped(summand);
    return !part->has(OnHost) || ((part->kind == Kind::Quotient || part->kind == Kind::Remainder) &&
                                  !(*part)[0]->has(OnHost) && (*part)[0]->has(OnThread));
  };
  return llvm::all_of(summandsOf(step.offset), isFreeOfStrides) &&
         llvm::none_of(conjuncts(step.when), [](Term test) {
           return test->has(OnThread) && test->has(OnHost) && !test->isInequality();
         });
}

} // namespace

Term RaceFinder::placed(Replay &replay, Touch touch, Term term, bool isFixed) const {
  Terms &terms = replay.terms;
  const KernelRun &run = *fixed.launch->run;
  const Instance &instance = instances[touch.instance];
  Substitution place(terms);
  const auto set = [&](Term coordinate, Int value) {
    if (const Term variable = isFixed ? fixed(coordinate) : coordinate; !variable->isConstant())
      place.set(variable, terms.number(value));
  };
  for (size_t axis = 0; axis < 3; ++axis) {
    set(run.threadIdx[axis], replay.lanes.coordinates(touch.lane)[axis]);
    set(run.blockIdx[axis], instance.block[axis]);
  }
  const llvm::SmallDenseMap<Term, int64_t> iterations(llvm::from_range, instance.iterations);
  for (const Step &step : run.steps)
    if (step.kind == Step::Kind::LoopBegin)
      set(step.value, iterations.lookup(fixed(step.value)));
  return place(term);
}

bool RaceFinder::canBothHappen(Replay &replay, Touch earlier, Touch later) const {
  const auto forEarlier = [&](Term test) {
    return placed(replay, earlier, test, /*isFixed=*/true);
  };
  const auto forLater = [&](Term test) { return placed(replay, later, test, /*isFixed=*/true); };
  Term alike =
      testsOfWholeBlock(replay.terms, fixed.launch->run->steps, stepOf(earlier), stepOf(later));
  if (instances[earlier.instance].blockNumber == blockNumber &&
      isSameWarp(earlier.lane, later.lane))
    alike = replay.terms.both(alike, votesOfWarp(replay.terms, stepOf(earlier), stepOf(later)));
  const auto restOf = [&](Touch touch) {
    return fixed(replay.terms.given(stepOf(touch).when, alike));
  };
  return cudalint::canBothHappen(replay.terms, {stepOf(earlier), restOf(earlier), forEarlier},
                                 {stepOf(later), restOf(later), forLater}, isShared);
}

/// Whether two blocks, or two warps that never meet, each store what they made of their own data.
bool RaceFinder::storeOtherResults(Replay &replay, Touch earlier, Touch later) {
  const Step &write = stepOf(later);
  // Only some warps have taken part in the last stage of a reduction.
  if (const Term value = &stepOf(earlier) == &write ? write.value : nullptr;
      value && value->kind == Kind::Choice && !(*value)[0]->has(OnData | OnHost | OnCounter) &&
      llvm::all_of(value->operands.drop_front(), [](Term arm) { return arm->has(OnExchange); }) &&
      !isSameWarp(earlier.lane, later.lane) &&
      placed(replay, earlier, (*value)[0], false) != placed(replay, later, (*value)[0], false))
    return true;
  const unsigned otherBlock = instances[earlier.instance].blockNumber;
  if (isShared || &stepOf(earlier) != &write ||
      (otherBlock == blockNumber && isSameWarp(earlier.lane, later.lane)))
    return false;
  const bool isWithinBlock = otherBlock == blockNumber;
  const auto warpOf = [&](Touch touch) { return isWithinBlock ? touch.lane / lanesPerWarp : 0; };
  const auto [known, isNew] =
      otherResults.try_emplace({&write, otherBlock, blockNumber, warpOf(earlier), warpOf(later)});
  if (!isNew)
    return known->second;
  const llvm::ArrayRef<Step> steps = fixed.launch->run->steps;
  // A thread is compared with its like in the other block or warp.
  const Int lane = isWithinBlock
                       ? earlier.lane - (earlier.lane % lanesPerWarp) + (later.lane % lanesPerWarp)
                       : later.lane;
  const Touch alike{earlier.instance, static_cast<uint16_t>(lane)};
  const auto differs = [&](Term offset) {
    const Term distance = replay.terms.subtract(placed(replay, alike, fixed(offset), true),
                                                placed(replay, later, fixed(offset), true));
    return distance->constant().value_or(0) != 0;
  };
  // Tiles that overlap store the same values where they meet.
  return known->second = !differs(write.offset) && storesJointResult(steps, write) &&
                         (!isWithinBlock || !followsExchangeOfWarps(steps, write)) &&
                         loadsOtherElements(steps, write, differs);
}

/// Whether one thread reads a slot of shared memory that only the other writes, by the inputs that
/// placed the write. Strides that were too small would have made two writes meet first.
bool RaceFinder::isHandedOver(Touch earlier, Touch later) const {
  const bool isWrittenFirst = stepOf(earlier).writes();
  const Step &write = stepOf(isWrittenFirst ? earlier : later);
  const Step &read = stepOf(isWrittenFirst ? later : earlier);
  if (!isShared || read.writes() || leftBounds || write.offset->has(OnData) ||
      read.offset->has(OnData) || subjects.find(write.object)->second.hasWritesThatMeet)
    return false;
  const auto inputsOf = [&](const Step &step, llvm::ArrayRef<Term> more) {
    llvm::SmallVector<Term, 8> parts(more);
    parts.push_back(step.offset);
    Variables coordinates;
    collectVariables(step.offset, OnCoordinates, coordinates);
    llvm::copy_if(conjuncts(step.when), std::back_inserter(parts), [&](Term test) {
      return llvm::any_of(coordinates, [&](Term own) { return mentions(test, own); });
    });
    return fixed.scenario.inputsOf(parts);
  };
  const Variables ofWrite = inputsOf(write, fixed.launch->block);
  return !anyHas(ofWrite, OnHavoc) && isSubset(inputsOf(read, {}), ofWrite) &&
         (write.object != fixed.launch->run->dynamicShared ||
          llvm::all_of(fixed.launch->run->steps, [&](const Step &other) {
            return !other.writes() || other.object != write.object || other.place == write.place;
          }));
}

/// A stride that comes from outside may be just what keeps the threads apart. So the two addresses
/// must be the same whatever the inputs are.
bool RaceFinder::holdsForAnyInput(Replay &replay, Touch earlier, Touch later,
                                  llvm::ArrayRef<Term> inputs) const {
  Terms &terms = replay.terms;
  const KernelRun &run = *fixed.launch->run;
  const Variables shape = fixed.scenario.inputsOf(run.block);
  if (inputs.empty() || (inputs.size() == 1 && isSubset(inputs, shape)) ||
      isHandedOver(earlier, later))
    return true;
  if (!anyHas(inputs, OnHavoc) && onlyGroupsThreads(stepOf(earlier)) &&
      onlyGroupsThreads(stepOf(later)))
    return true;
  // Where no input moves what is written, an input that picks what is read picks one of those.
  const Object *object = stepOf(later).object;
  if (isShared && stepOf(earlier).writes() != stepOf(later).writes() &&
      llvm::none_of(run.steps,
                    [&](const Step &step) {
                      return step.writes() && step.object == object &&
                             !isSubset(fixed.scenario.inputsOf({step.offset}), shape);
                    }) &&
      !anyHas(inputs, OnHavoc))
    return true;
  if (instances[earlier.instance].blockNumber == blockNumber && fixed.checkedShift &&
      llvm::equal(terms.hostVariables(terms.subtract(stepOf(earlier).offset, stepOf(later).offset)),
                  llvm::ArrayRef(fixed.checkedShift)))
    return true;
  const auto address = [&](Touch touch) {
    return placed(replay, touch, fixed.scenario.withSourceValues(stepOf(touch).offset),
                  /*isFixed=*/false);
  };
  return terms.subtract(address(earlier), address(later))->isConstant();
}

/// Whether the inputs make the thread fail at a vector before it is through with this access.
bool RaceFinder::isMisalignedBefore(Replay &replay, Touch touch) const {
  return llvm::any_of(fixed.launch->run->steps, [&](const Step &step) {
    const auto forThread = [&](Term term) { return placed(replay, touch, fixed(term), true); };
    return step.order <= stepOf(touch).order && isGlobalAccess(step) && step.offset->has(OnHost) &&
           step.type->alignment > 1 && forThread(step.when)->isTrue() &&
           forThread(step.offset)->constant().value_or(0) % step.type->alignment != 0;
  });
}

void RaceFinder::conflict(Replay &replay, Touch earlier, Touch later, std::optional<Int> offset,
                          Race::Lacks lacks) {
  constexpr unsigned mostAttempts = 8;
  const Step &first = stepOf(earlier);
  const Step &second = stepOf(later);
  const bool isAcrossBlocks = instances[earlier.instance].blockNumber != blockNumber;
  const bool isWithinWarp =
      !isAcrossBlocks && isSameWarp(earlier.lane, later.lane) && lacks != Race::Lacks::Wait;
  // Other threads may give a better witness. If none does, the first doubt stands.
  unsigned &made = attempts[{&first, &second, isWithinWarp}];
  if (made >= mostAttempts)
    return;
  Terms &terms = replay.terms;
  const Launch &launch = *fixed.launch;
  const Turns turns = lacks == Race::Lacks::Order
                          ? turnsBetween(launch.run->steps, first, second, isAcrossBlocks)
                          : Turns::None;
  const Race race{&first, &second, isWithinWarp,
                  turns == Turns::LackFence ? Race::Lacks::Fence : lacks,
                  lacks == Race::Lacks::Wait ? copies.lastWait : nullptr};
  llvm::SmallVector<Term, 8> parts{first.offset, second.offset,   first.when,
                                   second.when,  launch.block[0], launch.block[1]};
  // An input may be why a barrier between the two is not passed.
  for (const Step &step : after(launch.run->steps, first))
    if (step.kind == Step::Kind::Barrier && step.order < second.order && !isAcrossBlocks)
      parts.push_back(step.when);
  Fails fails =
      failing(fixed, fixed.scenario.inputsOf(parts),
              {{instances[earlier.instance].block, replay.lanes.coordinates(earlier.lane)},
               replay.thread(later.lane)});
  fails.witness.offset = offset;
  // Lanes in lockstep lose each other's updates of global memory too.
  fails.under(Circumstance::WithinWarp, isWithinWarp && (isShared || !race.isOneUpdate()))
      .under(Circumstance::TakesData,
             !offset || fixed(first.when)->has(OnData) || fixed(second.when)->has(OnData))
      .under(Circumstance::OwnProtocol,
             turns == Turns::Unclear ||
                 (fenced.contains(second.object) &&
                  (isAcrossBlocks || mayAwaitSignal(terms, launch.run->steps, first, second))))
      .under(Circumstance::RefusedInput,
             fails.has(Circumstance::TakesInput) && !isShared &&
                 (offset.value_or(0) % second.type->alignment != 0 ||
                  isMisalignedBefore(replay, earlier) || isMisalignedBefore(replay, later)))
      .under(Circumstance::DataTest, !(lacks == Race::Lacks::Scope && &first == &second) &&
                                         !canBothHappen(replay, earlier, later))
      .under(Circumstance::UnrelatedInputs,
             fails.isClear() &&
                 (offset || (first.offset->has(OnData) && second.offset->has(OnData) &&
                             !isPickedByData(fixed(second.offset)))) &&
                 !holdsForAnyInput(replay, earlier, later,
                                   fixed.scenario.inputsOf({first.offset, second.offset})))
      .under(Circumstance::UnrelatedInputs, isShared && takesOverrunOfPart(terms, first, second))
      .under(Circumstance::UnrelatedInputs,
             isAcrossBlocks && (mayOutgrowStride(fixed, first) || mayOutgrowStride(fixed, second)));
  for (const auto &[touch, other] : {std::pair(earlier, later), std::pair(later, earlier)})
    fails.under(Circumstance::UnknownValue,
                restsOnCarried(fixed, terms.given(stepOf(touch).when, stepOf(other).when),
                               [&](Term test) { return placed(replay, touch, test, false); }));
  for (const Touch touch : {earlier, later}) {
    const auto forThread = [&](Term test) { return placed(replay, touch, fixed(test), true); };
    fails.under(Circumstance::UnusedValue,
                fails.isClear() && isLeftUnused(launch.run->steps, stepOf(touch), forThread));
    fails.under(Circumstance::SameValue,
                !(first.writes() && second.writes()) && addsNothing(stepOf(touch), forThread));
  }
  if (fails.isClear() || made == 0)
    races.push_back({fails, race, second.place});
  made = fails.isClear() ? mostAttempts : made + 1;
}

void RaceFinder::noteHarmless(Touch earlier, Touch later, Circumstance why) {
  if (harmless.insert(&stepOf(later)).second)
    races.push_back({Fails().under(why), {&stepOf(earlier), &stepOf(later)}, stepOf(later).place});
}

} // namespace cudalint
