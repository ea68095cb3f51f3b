#include "engine/threads/handovers.h"

#include "analysis/trace/guards.h"
#include "engine/threads/protocols.h"

namespace cudalint {
namespace {

using Steps = llvm::ArrayRef<Step>;

Steps between(const Step &first, const Step &last) { return {&first + 1, &last}; }
Steps following(Steps steps, const Step &step) { return {&step + 1, steps.end()}; }

bool mayFence(const Step &step) {
  return (step.kind == Step::Kind::Fence && !step.isBlockScoped) || step.mayOrder() ||
         step.kind == Step::Kind::GridBarrier;
}

bool isPlainGlobal(const Step &step) {
  return isGlobalAccess(step) && step.kind != Step::Kind::Atomic && !step.isPolling;
}

/// The step that gives back the lock that is taken at `index`, and the one that takes it.
std::pair<const Step *, const Step *> lockAt(Steps steps, size_t index) {
  const Step *spin = spinIn(steps, index);
  const Step *take = steps[index].kind == Step::Kind::Acquire ? &steps[index] : spin;
  if (!take || (spin && (spin->kind != Step::Kind::Atomic || spin->isUpdate || !spin->object ||
                         !spin->object->isGlobalMemory() || spin->offset->has(OnBlock | OnData))))
    return {};
  const Steps rest = spin ? steps.drop_front(steps[index].loopEnd) : following(steps, *take);
  const Step *give = llvm::find_if(rest, [&](const Step &step) {
    return spin ? step.writes() && isSameElement(step, *spin) : step.kind == Step::Kind::Release;
  });
  return give == rest.end() ? std::pair<const Step *, const Step *>() : std::pair(take, give);
}

/// What all blocks write under a lock is fenced before the lock is given back, and not written
/// after.
void addLockFaults(Steps steps, const Step &take, const Step &give, std::vector<Race> &races) {
  for (const Step &write : between(take, give)) {
    if (!isPlainGlobal(write) || !write.writes() || write.offset->has(OnBlock | OnData) ||
        give.when->has(OnBlock))
      continue;
    if (give.isAccess() && llvm::none_of(between(write, give), mayFence))
      races.push_back({&write, &write, false, Race::Lacks::Fence});
    const Steps unlocked = following(steps, give).take_until([](const Step &step) {
      return step.kind == Step::Kind::Acquire || step.kind == Step::Kind::Atomic ||
             step.kind == Step::Kind::GridBarrier || step.when->has(OnBlock | OnExchange);
    });
    for (const Step &later : unlocked)
      if (isPlainGlobal(later) && later.writes() && isSameElement(later, write))
        races.push_back({&later, &write, false, Race::Lacks::Lock});
  }
}

/// A semaphore's method is followed by a fence and a gap, which are steps of their own.
bool isPartOf(const Step &step, const Step &operation) {
  return &step == &operation || (step.kind == Step::Kind::Unresolved &&
                                 step.place == operation.place && step.stack == operation.stack);
}

/// Every block updates one element, and the kernel's first lock does not keep them apart: its scope
/// is one block, or the element is updated only after it was given back.
void addUnlockedUpdates(Steps steps, const Step &take, const Step &give, std::vector<Race> &races) {
  const auto mayTakeTurn = [&](const Step &step) {
    return !isPartOf(step, take) && !isPartOf(step, give) &&
           (step.kind == Step::Kind::Acquire || step.kind == Step::Kind::Atomic ||
            step.kind == Step::Kind::GridBarrier || step.isPolling || step.mayOrder());
  };
  // What was given back first may be another semaphore, which signals.
  const Steps untilNextLock = following(steps, give).take_until([](const Step &step) {
    return step.kind == Step::Kind::Acquire;
  });
  if (llvm::any_of(untilNextLock,
                   [](const Step &step) { return step.kind == Step::Kind::Release; }))
    return;
  const Steps alone = steps.take_until(mayTakeTurn);
  for (const Step &update : &take < alone.end() ? following(alone, take) : Steps()) {
    const bool isUnderLock = &update < &give;
    if (!isPlainGlobal(update) || !update.writes() || !update.isUpdate ||
        update.offset->has(OnBlock | OnData | OnCounter) || update.when->has(OnBlock | OnData))
      continue;
    if (isUnderLock && take.kind == Step::Kind::Acquire && take.isBlockScoped)
      races.push_back({&update, &update, false, Race::Lacks::LockScope});
    else if (!isUnderLock && llvm::none_of(between(take, give), [&](const Step &locked) {
               return locked.writes() && isSameElement(locked, update);
             }))
      races.push_back({&update, &update, false, Race::Lacks::Order});
  }
}

/// Two loops that deal the elements out in the same way leave each with the thread that has it.
bool areDealtAlike(Terms &terms, const Step &one, const Step &other) {
  const auto inIteration = [&](Term offset, Int iteration) {
    Substitution numbers(terms);
    llvm::SmallVector<Term, 4> counters;
    collectVariables(offset, OnCounter, counters);
    for (const Term counter : counters)
      if (counter->role == Role::Counter)
        numbers.set(counter, terms.number(iteration));
    return numbers(offset);
  };
  return inIteration(one.offset, 0) == inIteration(other.offset, 0) &&
         inIteration(one.offset, 1) == inIteration(other.offset, 1);
}

/// A relaxed load sees another block's flag, but not what that block wrote before it.
void addUnacquiredReads(Terms &terms, Steps steps, const Step &poll, std::vector<Race> &races) {
  for (const Step &read : following(steps, poll).take_until(mayFence)) {
    if (!isPlainGlobal(read) || read.writes())
      continue;
    const Step *write = llvm::find_if(steps, [&](const Step &step) {
      return step.kind == Step::Kind::Write && step.object == read.object &&
             !areDealtAlike(terms, step, read) &&
             llvm::any_of(following(steps, step), [&](const Step &signal) {
               return signal.writes() && signal.object == poll.object;
             });
    });
    if (write != steps.end())
      races.push_back({&read, write, false, Race::Lacks::Acquire});
  }
}

/// Whether a thread that takes these steps, in this order, may wait for the other blocks to have
/// passed their start.
bool mayOrderCluster(auto &&steps) {
  bool hasArrived = false;
  return llvm::any_of(steps, [&](const Step &step) {
    if (!step.isClusterWide)
      return step.mayOrder() || step.kind == Step::Kind::GridBarrier;
    hasArrived |= step.kind == Step::Kind::Arrive;
    return step.kind == Step::Kind::Barrier || (hasArrived && step.kind == Step::Kind::Await);
  });
}

/// Whether a thread gets from one step to the other with no barrier of the cluster on the way.
bool isOpenBetween(Steps steps, const Step &from, const Step &to) {
  if (&from < &to)
    return !mayOrderCluster(between(from, to));
  // An offset that moves with the loop is another element in the next iteration.
  return !from.offset->has(OnCounter) && llvm::any_of(steps, [&](const Step &loop) {
    const Step *end = steps.begin() + loop.loopEnd;
    return loop.kind == Step::Kind::LoopBegin && &loop < &to && &from < end &&
           !mayOrderCluster(llvm::concat<const Step>(Steps(&from, end), between(loop, to)));
  });
}

void addClusterFaults(Steps steps, const Step &remote, std::vector<Race> &races) {
  for (const Step &local : steps)
    if (local.isAccess() && local.object == remote.object->ofOtherBlock &&
        local.offset == remote.offset && !local.offset->has(OnData) &&
        (local.writes() || remote.writes()) &&
        (local.kind != Step::Kind::Atomic || remote.kind != Step::Kind::Atomic) &&
        (isOpenBetween(steps, local, remote) || isOpenBetween(steps, remote, local)))
      races.push_back({&remote, &local, false, Race::Lacks::ClusterBarrier});
}

} // namespace

std::vector<Race> faultyHandovers(Terms &terms, Steps steps) {
  std::vector<Race> races;
  for (const auto [index, step] : llvm::enumerate(steps)) {
    if (const auto [take, give] = lockAt(steps, index); take) {
      addLockFaults(steps, *take, *give, races);
      addUnlockedUpdates(steps, *take, *give, races);
    }
    if (const Step *poll = spinIn(steps, index); poll && poll->isRelaxed)
      addUnacquiredReads(terms, steps, *poll, races);
    if (step.isAccess() && step.object && step.object->ofOtherBlock)
      addClusterFaults(steps, step, races);
  }
  if (const std::optional<Race> race = resetWhileAwaited(steps))
    races.push_back(*race);
  return races;
}

} // namespace cudalint
