#include "engine/threads/convergence.h"

#include "analysis/limits.h"
#include "analysis/trace/guards.h"
#include "engine/threads/loaded_data.h"
#include "engine/witnesses.h"

#include <llvm/ADT/Sequence.h>

#include <numeric>

namespace cudalint {
namespace {

/// The innermost loop that holds a step, or null.
const Step *loopAround(const KernelRun &run, const Step &step) {
  const auto index = static_cast<size_t>(&step - run.steps.data());
  for (const Step &loop : llvm::reverse(llvm::ArrayRef(run.steps).take_front(index)))
    if (loop.kind == Step::Kind::LoopBegin && loop.loopEnd > index)
      return &loop;
  return nullptr;
}

/// The first step after a loop for which its threads must all still be there, or null.
const Step *workAfter(const KernelRun &run, const Step &loop) {
  const auto rest = llvm::ArrayRef(run.steps).drop_front(loop.loopEnd);
  const Step *found = llvm::find_if(rest, [](const Step &step) {
    return (step.kind == Step::Kind::Barrier || step.kind == Step::Kind::Warp) &&
           !step.when->has(OnThreadX);
  });
  return found == rest.end() ? nullptr : found;
}

const Step *lastBarrierIn(const KernelRun &run, const Step &loop) {
  return &*llvm::find_if(llvm::reverse(llvm::ArrayRef(run.steps).take_front(loop.loopEnd)),
                         [](const Step &step) { return step.kind == Step::Kind::Barrier; });
}

llvm::SmallVector<Term, 4> testsOfThread(const Step &step) {
  return testsIn(step.when, [](Term test) { return test->has(OnThread); });
}

bool waitsForWarp(const Step &step) {
  return step.kind == Step::Kind::Warp && step.offset && step.offset->is(UINT32_MAX);
}

/// Whether what `test` has loaded is neither rounded, nor tested by the rest of `when`.
bool isAnyLoadedCount(Term test, Term when) {
  return llvm::all_of(summandsOf((*test)[0]), [&](Term part) {
    const auto testsIt = [&](Term other) {
      return other != test && mentions(other, unwrapped(part));
    };
    return !part->has(OnData) ||
           (unwrapped(part)->isVariable() && llvm::none_of(conjuncts(when), testsIt));
  });
}

std::optional<size_t> firstLane(LaneValues values, size_t count) {
  for (size_t lane = 0; lane < count; ++lane)
    if (values[lane])
      return lane;
  return std::nullopt;
}

} // namespace

Convergence::Convergence(FixedLaunch &fixed, Replayed &faults)
    : fixed(fixed), faults(faults), missed(static_cast<size_t>(fixed.threadsPerBlock())) {
  for (const Step &step : fixed.launch->run->steps) {
    hasConditionalBarrier |= step.kind == Step::Kind::Barrier && fixed(step.when)->has(OnThread);
    // Which threads come is then the data's business, and the replay sees only some such faults.
    const auto isOwnData = [](Term test) { return test->has(OnData) && test->has(OnThread); };
    if (step.kind == Step::Kind::Barrier && llvm::any_of(conjuncts(fixed(step.when)), isOwnData))
      faults.divergences.push_back({Unknown{Reason::DataTest, step.place}});
    if (isSharedAccess(step)) {
      Shared &shared = objects[step.object];
      shared.unit = std::gcd(shared.unit, static_cast<int64_t>(step.bytes()));
      shared.isUnknown |= step.object->isEscaped;
    }
  }
}

bool Convergence::wants(const Step &step) const {
  if (step.isAccess() && step.isCollective)
    return false;
  if (step.isAccess())
    return objects.contains(step.object) ||
           (step.writes() &&
            (!step.object || (hasConditionalBarrier && step.object->space != Space::Local)));
  return step.kind == Step::Kind::Barrier || step.kind == Step::Kind::Unresolved ||
         step.mayOrder() || (hasConditionalBarrier && waitsForWarp(step));
}

void Convergence::skip(llvm::ArrayRef<Step> steps) {
  for (const Step &step : steps)
    if ((step.writes() && !step.isUpdate) || step.kind == Step::Kind::Unresolved || step.mayOrder())
      for (auto &[object, shared] : objects)
        shared.isUnknown |= !step.object || step.object == object;
}

void Convergence::diverge(const Fails &fails, const Divergence &divergence) {
  if ((fails.isClear() ? reported : doubted).insert(divergence.step).second)
    faults.divergences.push_back({fails, divergence, divergence.step->place});
}

void Convergence::barrierOnData(Replay &replay, const Moment &moment) {
  const Term when = fixed(moment.step->when);
  for (const Term whole : conjuncts(when)) {
    // In `i < n && valid[i]` and the like, the data's own test is the one to look at.
    Term test = whole;
    forEachSubterm(whole, OnData, [&](Term part) { test = part->isComparison() ? part : test; });
    if (onData.contains(test) || !test->has(OnData) || whole->has(OnExchange) ||
        !test->isComparison() || (test != whole && !moment.step->isCollective))
      continue;
    // A loaded count ends within some block, as an input does. Loops have a check of their own.
    const auto endOfRow = static_cast<size_t>(fixed.block[0] - 1);
    if (const int side =
            sideOfSharedBound(test, fixed(fixed.launch->run->threadIdx[0]), fixed.block[0]);
        side != 0 && test == whole && isAnyLoadedCount(test, fixed(moment.step->when)) &&
        moment.may[0] && moment.may[endOfRow] &&
        !llvm::any_of(fixed.launch->run->steps, [&](const Step &loop) {
          return loop.kind == Step::Kind::LoopBegin && mentions(test, fixed(loop.value));
        })) {
      onData[test] = {moment.step, side < 0 ? 0 : endOfRow, side < 0 ? endOfRow : 0};
      continue;
    }
    // Each thread must test an element of its own: a row's or a warp's may be equal by design.
    const LaneValues tested = replay.lanes((*test)[0]);
    Variables loaded;
    collectVariables(test, OnData, loaded);
    const bool isOwn = replay.lanes.count() > 1 && moment.may[0] && moment.may[1] &&
                       tested[0] != tested[1] && llvm::any_of(loaded, [&](Term value) {
                         return replay.lanes(value)[0] != replay.lanes(value)[1];
                       });
    if (!isOwn)
      continue;
    onData[test] = {moment.step, 0, 1};
    // Leaving does for a barrier, but a collective counts on every thread's part.
    if (moment.step->isCollective)
      diverge(
          failing(fixed, {}, {replay.thread(0), replay.thread(1)}).under(Circumstance::TakesData),
          {{moment.step}});
  }
}

/// A loop's counter that only some threads advance lets those leave, and the others never.
void Convergence::barrierInUnevenLoop(Replay &replay, const Moment &moment, const Step &loop) {
  Terms &terms = replay.terms;
  const Term counter = fixed(loop.value);
  forEachSubterm(fixed(loop.when), OnCounter, [&](Term test) {
    if (!test->isComparison() || !test->has(OnThread) || !mentions(test, counter))
      return;
    const auto in = [&](Int iteration) {
      return substitute(terms, (*test)[0], counter, terms.number(iteration));
    };
    const Term progress = terms.subtract(in(3), in(2));
    if (!progress->has(OnThread) || progress->has(OnData))
      return;
    const LaneValues steps = replay.lanes(progress);
    std::optional<size_t> stays, leaves;
    for (size_t lane = replay.lanes.count(); lane-- > 0;)
      if (moment.may[lane])
        (steps[lane] == 0 ? stays : leaves) = lane;
    if (stays && leaves)
      diverge(failing(fixed, {}, {replay.thread(*stays), replay.thread(*leaves)})
                  .under(Circumstance::Practice),
              {{moment.step}, nullptr, nullptr, nullptr, lastBarrierIn(*fixed.launch->run, loop)});
  });
}

/// A thread that a branch keeps from a barrier in a loop has not left: it goes on with the loop.
void Convergence::barrierInLoop(Replay &replay, const Moment &moment) {
  const Step *loop = loopAround(*fixed.launch->run, *moment.step);
  if (!loop || reported.contains(moment.step))
    return;
  if (examinedLoops.insert(loop).second)
    barrierInUnevenLoop(replay, moment, *loop);
  const Term running = fixed(loop->when);
  const Term column = fixed(fixed.launch->run->threadIdx[0]);
  const size_t last = replay.lanes.count() - 1;
  const auto endOfRow = static_cast<size_t>(fixed.block[0] - 1);
  // Threads that share out a loaded count leave the loop at different times.
  const bool sharesOutData = llvm::any_of(conjuncts(running), [&](Term test) {
    return sideOfSharedBound(test, column, fixed.block[0]) < 0 &&
           mentions(test, fixed(loop->value));
  });
  if (const Step *next = sharesOutData && moment.may[0] && moment.may[endOfRow]
                             ? workAfter(*fixed.launch->run, *loop)
                             : nullptr)
    return diverge(failingInBlock(fixed, {}, {replay.thread(0), replay.thread(endOfRow)})
                       .under(Circumstance::TakesData),
                   {{moment.step}, next});
  const auto isThreadsWayOut = [](Term part) {
    return part->kind == Kind::Or && part->has(OnThread | OnExchange);
  };
  if (llvm::any_of(conjuncts(running), isThreadsWayOut) ||
      llvm::any_of(conjuncts(running),
                   [](Term part) { return part->has(OnThread) && part->has(OnData); }))
    return;
  const LaneValues isInIteration = replay.lanes(withDataTests(replay.terms, running, true));
  const Term branch = replay.terms.given(fixed(moment.step->when), running);
  const std::optional<size_t> arrives = firstLane(moment.may, last + 1);
  std::vector<Thread> threads;
  for (size_t lane = 0; arrives && threads.empty() && lane <= last && !branch->has(OnData); ++lane)
    if (isInIteration[lane] && !moment.may[lane])
      threads = {replay.thread(*arrives), replay.thread(lane)};
  for (const Term test : conjuncts(branch))
    if (const int side = sideOfSharedBound(test, column, fixed.block[0]);
        side != 0 && moment.may[0] && moment.may[endOfRow])
      threads = {replay.thread(side < 0 ? 0 : endOfRow), replay.thread(side < 0 ? endOfRow : 0)};
  if (threads.empty())
    return;
  const auto guards = testsIn(moment.step->when,
                              [](Term part) { return part->has(OnThread) && !part->has(OnData); });
  diverge(
      failingInBlock(fixed, guards, threads).under(Circumstance::TakesData, branch->has(OnData)),
      {{moment.step}, loop});
}

void Convergence::barrier(Replay &replay, const Moment &moment) {
  if (!hasConditionalBarrier)
    return;
  barrierOnData(replay, moment);
  barrierInLoop(replay, moment);
  const Term when = fixed(moment.step->when);
  const bool isUniformData = llvm::none_of(
      conjuncts(when), [](Term part) { return part->has(OnData) && part->has(OnThread); });
  const std::optional<size_t> arrives =
      firstLane(isUniformData ? moment.may : moment.must, replay.lanes.count());
  for (size_t lane = 0; arrives && lane < missed.size(); ++lane) {
    if (moment.may[lane] || missed[lane].step)
      continue;
    missed[lane] = {moment.step, replay.thread(*arrives)};
    // Leaving does for a barrier, but a collective counts on every thread's part.
    if (moment.step->isCollective && !reported.contains(moment.step) &&
        !doubted.contains(moment.step))
      diverge(failingInBlock(fixed, testsOfThread(*moment.step),
                             {replay.thread(*arrives), replay.thread(lane)}),
              {{moment.step}});
  }
}

void Convergence::goOnWithoutData(Replay &replay, const Moment &moment) {
  const Term when = fixed(moment.step->when);
  for (const auto &[test, barrier] : onData)
    if (!reported.contains(barrier.step) && moment.may[barrier.misses] &&
        !replay.terms.implies(when, test))
      diverge(failing(fixed, {}, {replay.thread(barrier.arrives), replay.thread(barrier.misses)})
                  .under(Circumstance::TakesData),
              {{barrier.step}, moment.step});
}

/// A thread that skips a barrier and does nothing more has as good as left, which a barrier allows.
void Convergence::goOn(Replay &replay, const Moment &moment) {
  const bool isOfWarp = waitsForWarp(*moment.step);
  if (!moment.step->writes() && moment.step->kind != Step::Kind::Barrier && !isOfWarp)
    return;
  if (!isOfWarp)
    goOnWithoutData(replay, moment);
  const bool isSure = !fixed(moment.step->when)->has(OnData);
  for (size_t lane = 0; lane < missed.size(); ++lane) {
    const Arrival &barrier = missed[lane];
    // It then waits for a lane of its own warp, which waits at the barrier.
    const auto isInWarp = [&](size_t other) {
      return other < missed.size() && replay.thread(other) == barrier.thread;
    };
    const size_t first = lane - (lane % lanesPerWarp);
    if (!barrier.step || !moment.may[lane] ||
        (isOfWarp && llvm::none_of(llvm::seq<size_t>(first, first + lanesPerWarp), isInWarp)) ||
        (!isSure && !moment.must[lane] && moment.step->when->has(OnExchange)) ||
        reported.contains(barrier.step) || doubted.contains(barrier.step))
      continue;
    diverge(
        failingInBlock(fixed, testsOfThread(*barrier.step), {barrier.thread, replay.thread(lane)}),
        {{barrier.step}, moment.step});
  }
}

void Convergence::observe(Replay &replay, const Moment &moment) {
  const Step &step = *moment.step;
  if (hasConditionalBarrier)
    goOn(replay, moment);
  if (step.kind == Step::Kind::Barrier) {
    firstBarrier = firstBarrier ? firstBarrier : &step;
    return barrier(replay, moment);
  }
  const auto found = objects.find(step.object);
  if (step.kind == Step::Kind::Read && found != objects.end() && fixed(step.offset)->has(OnData))
    readByData(step, found->second);
  if (!step.isAccess() || step.isBulk || found == objects.end() ||
      fixed(step.offset)->has(OnData | OnHost))
    return skip(step);
  if (!found->second.isDecided &&
      (step.kind == Step::Kind::Read || (step.kind == Step::Kind::Atomic && step.isUpdate)))
    read(replay, moment, found->second);
  // An update leaves a slot as undefined as it found it.
  if (!found->second.isDecided && step.writes() && !step.isUpdate)
    write(replay, moment, found->second);
}

} // namespace cudalint
