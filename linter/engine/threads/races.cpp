#include "engine/threads/races.h"

#include "analysis/limits.h"
#include "engine/witnesses.h"

#include <numeric>

namespace cudalint {
namespace {

bool isSameWarp(size_t left, size_t right) { return left / lanesPerWarp == right / lanesPerWarp; }

bool ordersBlock(const Step &step) {
  return step.kind == Step::Kind::Barrier || step.kind == Step::Kind::GridBarrier ||
         step.kind == Step::Kind::Unresolved;
}

llvm::SmallVector<Term, 4> dataTests(Term when, bool varyByThread) {
  return llvm::SmallVector<Term, 4>(llvm::make_filter_range(conjuncts(when), [&](Term part) {
    return part->has(OnData) && part->has(OnThread | OnExchange) == varyByThread;
  }));
}

/// Whether loaded data alone picks the element, so that any thread may pick any.
bool isPickedByData(Term offset) {
  bool isLoaded = !offset->has(OnExchange);
  forEachSubterm(offset, OnData | OnThread, [&](Term part) {
    // A thread's own number in the index may be what gives it a row to itself.
    isLoaded &=
        part->role != Role::Thread &&
        (part->kind != Kind::Opaque || part->role != Role::Data || part->has(OnCoordinates));
  });
  return isLoaded && llvm::any_of(summandsOf(offset), [](Term part) {
           return part->has(OnData) && part->has(OnThread);
         });
}

/// Code with fences, or that spins on an atomic, hands data between blocks by a protocol of its
/// own.
const Step *ownProtocolIn(llvm::ArrayRef<Step> steps) {
  // A fence that comes before every access orders none.
  const Step *first = llvm::find_if(steps, std::mem_fn(&Step::isAccess));
  for (const auto [index, step] : llvm::enumerate(steps))
    if ((step.kind == Step::Kind::Fence && &step > first) ||
        (step.kind == Step::Kind::Atomic && index > 0 &&
         steps[index - 1].kind == Step::Kind::LoopBegin && steps[index - 1].when->has(OnExchange)))
      return &step;
  return nullptr;
}

} // namespace

RaceFinder::RaceFinder(FixedLaunch &fixed, bool isShared, Decisions<Race> &races)
    : fixed(fixed), isShared(isShared), races(races),
      lastWarpSync(static_cast<size_t>(fixed.threadsPerBlock())) {
  const llvm::ArrayRef<Step> steps = fixed.launch->run->steps;
  const auto isOurs = [&](const Step &step) {
    return step.isAccess() && step.object &&
           (isShared ? step.object->space == Space::Shared : step.object->isGlobalMemory());
  };
  for (const Step &step : steps)
    if (isOurs(step) &&
        (isShared ? step.writes() : step.kind == Step::Kind::Write && !step.offset->has(OnData)))
      subjects[step.object];
  // The replay cannot tell whom a plain write meets where data picks the element, nor such a read
  // of global memory that the kernel writes.
  for (const Step &step : steps)
    if (isOurs(step) && step.offset->has(OnData) &&
        (step.kind == Step::Kind::Write || (!isShared && subjects.contains(step.object))))
      races.push_back({Unknown{Reason::DataIndex, step.place, step.place.spelling()}});
  if (const Step *protocol = isShared || subjects.empty() ? nullptr : ownProtocolIn(steps)) {
    // Nothing that comes later orders two accesses, unless a loop brings them round again.
    const Step *first = std::find_if(steps.begin(), protocol, [&](const Step &step) {
      return step.kind == Step::Kind::Atomic || step.kind == Step::Kind::LoopBegin ||
             step.kind == Step::Kind::Unresolved || (step.isAccess() && step.when->has(OnData));
    });
    for (const Step &step : llvm::make_range(first, steps.end()))
      if (subjects.erase(step.object))
        races.push_back({Unknown{Reason::OwnProtocol, protocol->place}});
  }
  for (const Step &step : steps)
    if (const auto found = subjects.find(step.object); found != subjects.end() && step.isAccess())
      found->second.unit = std::gcd(found->second.unit, static_cast<int64_t>(step.bytes()));
}

void RaceFinder::beginBlock() {
  ++blockNumber;
  gridPhase = 0;
}

bool RaceFinder::wants(const Step &step) const {
  return step.isAccess() ? subjects.contains(step.object)
                         : hasSubjects() && (ordersBlock(step) || step.kind == Step::Kind::Warp);
}

void RaceFinder::skip(llvm::ArrayRef<Step> steps) {
  const auto now = static_cast<uint32_t>(instances.size());
  if (llvm::any_of(steps, ordersBlock))
    lastBarrier = now;
  if (llvm::any_of(steps, [](const Step &step) {
        return step.kind == Step::Kind::GridBarrier || step.kind == Step::Kind::Unresolved;
      }))
    ++gridPhase;
  if (llvm::any_of(steps, [](const Step &step) { return step.kind == Step::Kind::Warp; }))
    llvm::fill(lastWarpSync, now);
}

bool RaceFinder::areUnordered(Touch earlier, Touch later) const {
  if (earlier.instance == 0)
    return false;
  const Instance &first = instances[earlier.instance];
  if (first.blockNumber != blockNumber)
    return first.gridPhase == gridPhase;
  return earlier.lane != later.lane && earlier.instance >= lastBarrier &&
         !(isSameWarp(earlier.lane, later.lane) && lastWarpSync[later.lane] > earlier.instance);
}

bool RaceFinder::canBothHappen(Terms &terms, const Step &first, const Step &second) const {
  const Term firstWhen = fixed(first.when);
  const Term secondWhen = fixed(second.when);
  const auto firstShared = dataTests(firstWhen, false);
  const auto secondShared = dataTests(secondWhen, false);
  // Different tests of the same data may exclude each other. Two loops' bounds are taken not to.
  const bool areNested = isSubset(firstShared, secondShared) || isSubset(secondShared, firstShared);
  if (!areNested &&
      (!isShared || terms.both(terms.all(firstShared), terms.all(secondShared))->isFalse() ||
       llvm::any_of(llvm::concat<const Term>(firstShared, secondShared),
                    [](Term test) { return !test->has(OnCounter); })))
    return false;
  // Data may single out one thread, or make the two sides exclude each other.
  const auto firstOwn = dataTests(firstWhen, true);
  const auto secondOwn = dataTests(secondWhen, true);
  // But where each thread tests an element of its own, any number of them may come to one counter.
  if (first.place == second.place && first.stack == second.stack &&
      (first.isUpdate || second.isUpdate) && !first.offset->has(OnCoordinates) &&
      llvm::all_of(firstOwn,
                   [](Term test) { return test->isComparison() && isPickedByData((*test)[0]); }))
    return true;
  if (!isShared && (first.writes() ? !firstOwn.empty() && first.kind != Step::Kind::Atomic
                                   : !secondOwn.empty() && second.kind != Step::Kind::Atomic))
    return false;
  return firstOwn.empty() || secondOwn.empty();
}

/// A stride that comes from outside may be just what keeps the threads apart. So the two addresses
/// must be the same whatever the inputs are.
bool RaceFinder::holdsForAnyInput(Replay &replay, Touch earlier, Touch later,
                                  llvm::ArrayRef<Term> inputs) const {
  Terms &terms = replay.terms;
  const KernelRun &run = *fixed.launch->run;
  const Variables shape = fixed.scenario.inputsOf(run.block);
  if (inputs.empty() || (inputs.size() == 1 && isSubset(inputs, shape)))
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
  const auto address = [&](Touch touch) {
    const Instance &instance = instances[touch.instance];
    Substitution place(terms);
    for (size_t axis = 0; axis < 3; ++axis) {
      if (!run.threadIdx[axis]->isConstant())
        place.set(run.threadIdx[axis], terms.number(replay.lanes.coordinates(touch.lane)[axis]));
      if (!run.blockIdx[axis]->isConstant())
        place.set(run.blockIdx[axis], terms.number(instance.block[axis]));
    }
    for (const Step &step : run.steps)
      if (step.kind == Step::Kind::LoopBegin)
        place.set(step.value, terms.number(instance.iterations.lookup(fixed(step.value))));
    return place(fixed.scenario.withSourceValues(instance.step->offset));
  };
  return terms.subtract(address(earlier), address(later))->isConstant();
}

void RaceFinder::conflict(Replay &replay, Touch earlier, Touch later, std::optional<Int> offset) {
  constexpr unsigned mostAttempts = 8;
  const Step &first = stepOf(earlier);
  const Step &second = stepOf(later);
  const bool isWithinWarp = instances[earlier.instance].blockNumber == blockNumber &&
                            isSameWarp(earlier.lane, later.lane);
  // Other threads may give a better witness. If none does, the first doubt stands.
  unsigned &made = attempts[{&first, &second, isWithinWarp}];
  if (made >= mostAttempts)
    return;
  Terms &terms = replay.terms;
  const Launch &launch = *fixed.launch;
  // Blocks that draw tickets with an atomic use them to take turns.
  const bool mayTakeTurns =
      instances[earlier.instance].blockNumber != blockNumber &&
      llvm::any_of(launch.run->steps, [&](const Step &step) {
        const auto follows = [&](const Step &access) {
          return access.when->has(OnData) && step.order < access.order;
        };
        return step.kind == Step::Kind::Atomic && (follows(first) || follows(second));
      });
  const Race race{&first, &second, isWithinWarp};
  Fails fails =
      failing(fixed,
              fixed.scenario.inputsOf({first.offset, second.offset, first.when, second.when,
                                       launch.block[0], launch.block[1]}),
              {{instances[earlier.instance].block, replay.lanes.coordinates(earlier.lane)},
               replay.thread(later.lane)});
  fails.witness.offset = offset;
  // Lanes in lockstep lose each other's updates of global memory too.
  fails.under(Circumstance::WithinWarp, isWithinWarp && (isShared || !race.isOneUpdate()))
      .under(Circumstance::TakesData,
             !offset || fixed(first.when)->has(OnData) || fixed(second.when)->has(OnData))
      .under(Circumstance::OwnProtocol, mayTakeTurns)
      .under(Circumstance::DataTest, !canBothHappen(terms, first, second))
      .under(Circumstance::UnrelatedInputs,
             fails.isClear() && offset &&
                 !holdsForAnyInput(replay, earlier, later,
                                   fixed.scenario.inputsOf({first.offset, second.offset})))
      .under(Circumstance::UnknownValue,
             anyHas(fixed.scenario.inputsOf({terms.given(first.when, second.when),
                                             terms.given(second.when, first.when)}),
                    OnCarried));
  if (fails.isClear() || made == 0)
    races.push_back({fails, race, second.place});
  made = fails.isClear() ? mostAttempts : made + 1;
}

void RaceFinder::noteHarmless(Touch earlier, Touch later, Circumstance why) {
  if (harmless.insert(&stepOf(later)).second)
    races.push_back({Fails().under(why), {&stepOf(earlier), &stepOf(later)}, stepOf(later).place});
}

void RaceFinder::read(Replay &replay, Cell &cell, Touch touch, int64_t offset) {
  if (areUnordered(cell.write, touch) && !cell.isWrittenAlike) {
    // A plain read ahead of an atomic is the usual way to spare it, or to start its retry loop.
    const Step &writer = stepOf(cell.write);
    if (writer.kind != Step::Kind::Atomic || (isShared && writer.order < stepOf(touch).order))
      conflict(replay, cell.write, touch, offset);
    else
      noteHarmless(cell.write, touch, Circumstance::SparesAtomic);
  }
  // Two readers from different warps are enough to meet any writer.
  auto &[first, second] = cell.reads;
  if (first.instance == 0 || (first.instance < lastBarrier && isShared) ||
      (first.lane == touch.lane && instances[first.instance].blockNumber == blockNumber))
    first = touch;
  else if (!areUnordered(second, first) || isSameWarp(second.lane, first.lane) ||
           second.lane == touch.lane)
    second = touch;
}

void RaceFinder::write(Replay &replay, Cell &cell, Touch touch, int64_t offset, int64_t value) {
  const Step &step = stepOf(touch);
  const bool isAtomic = step.kind == Step::Kind::Atomic;
  bool isAlike = false;
  if (areUnordered(cell.write, touch)) {
    const Step &other = stepOf(cell.write);
    const auto isUnclear = [](const Step &writer) {
      return !writer.value || writer.value->has(OnExchange);
    };
    isAlike = !step.isUpdate && !isAtomic && other.kind != Step::Kind::Atomic &&
              (cell.value == value || (isUnclear(step) && isUnclear(other)));
    if (isAlike)
      noteHarmless(cell.write, touch,
                   cell.value == value ? Circumstance::SameValue : Circumstance::UnknownValue);
    else if (!(isAtomic && other.kind == Step::Kind::Atomic))
      conflict(replay, cell.write, touch, offset);
  }
  // `if (!found) found = 1` ends the same way in any order.
  const bool setsFlag =
      step.value && step.value->isConstant() &&
      llvm::any_of(conjuncts(step.when), [](Term part) { return part->has(OnData); }) &&
      !step.offset->has(OnThread) && !llvm::any_of(conjuncts(step.when), [](Term part) {
        return part->has(OnThread) && !part->has(OnData) && part->kind == Kind::Equals;
      });
  for (const Touch reader : cell.reads) {
    if (!areUnordered(reader, touch))
      continue;
    if (setsFlag || isAtomic || (isAlike && &stepOf(cell.write) != &step))
      noteHarmless(reader, touch, isAtomic ? Circumstance::SparesAtomic : Circumstance::SameValue);
    else
      conflict(replay, reader, touch, offset);
  }
  // An atomic leaves a plain write in sight, for other threads to meet.
  if (!(isAtomic && cell.write.instance != 0 && (!isShared || cell.write.instance >= lastBarrier) &&
        stepOf(cell.write).kind == Step::Kind::Write))
    cell.write = touch;
  cell.value = value;
  cell.isWrittenAlike = isAlike;
}

/// An element that data picks may be the one that another thread fills, or counts in.
void RaceFinder::accessByData(Replay &replay, const Moment &moment, Subject &subject) {
  const Step &step = *moment.step;
  if (!isShared || !isPickedByData(replay.fixed(step.offset)))
    return;
  const auto instance = static_cast<uint32_t>(instances.size() - 1);
  size_t active = 0;
  Touch first{};
  Touch last{};
  for (size_t lane = 0; lane < replay.lanes.count(); ++lane)
    if (moment.may[lane]) {
      last = {instance, static_cast<uint16_t>(lane)};
      first = active++ == 0 ? last : first;
    }
  const Touch other = isSameWarp(subject.coverage.lane, first.lane) ? last : first;
  if (areUnordered(subject.coverage, other))
    conflict(replay, subject.coverage, other, std::nullopt);
  const Int slots =
      replay.fixed.scenario.valueOf(step.object->size).value_or(infinity) / step.bytes();
  if (step.kind == Step::Kind::Write && step.isUpdate && static_cast<Int>(active) > slots)
    conflict(replay, first, last, std::nullopt);
  if (step.writes())
    subject.byData = last;
}

void RaceFinder::observe(Replay &replay, const Moment &moment) {
  const Step &step = *moment.step;
  const auto now = static_cast<uint32_t>(instances.size());
  const size_t lanes = replay.lanes.count();
  if (step.kind == Step::Kind::Warp) {
    for (size_t lane = 0; lane < lanes; ++lane)
      lastWarpSync[lane] = moment.may[lane] ? now : lastWarpSync[lane];
    return;
  }
  if (!step.isAccess()) {
    skip(step);
    return;
  }
  instances.push_back({&step, replay.block, replay.lanes.counters(), blockNumber, gridPhase});
  Subject &subject = subjects[step.object];
  if (replay.fixed(step.offset)->has(OnData | OnHost)) {
    accessByData(replay, moment, subject);
    return;
  }
  const LaneValues offsets = replay.values(step.offset);
  const LaneValues values = replay.values(step.value ? step.value : step.offset);
  const int64_t cells = static_cast<int64_t>(step.bytes()) / subject.unit;
  constexpr int64_t cellsOfOneStep = 16;
  if (!replay.afford(static_cast<int64_t>(lanes) * (cells / cellsOfOneStep)))
    return;
  const Int size = replay.fixed.scenario.valueOf(step.object->size).value_or(INT64_MAX / 2);
  size_t active = 0;
  Touch touch{};
  for (size_t lane = 0; lane < lanes; ++lane) {
    const bool isOutside = offsets[lane] < 0 || offsets[lane] >= size;
    leftBounds |= moment.may[lane] && isOutside;
    if (!moment.may[lane] || isOutside)
      continue;
    ++active;
    touch = {now, static_cast<uint16_t>(lane)};
    for (int64_t part = 0; part < cells; ++part) {
      Cell &cell = subject.cells[(offsets[lane] / subject.unit) + part];
      if (step.writes())
        write(replay, cell, touch, offsets[lane], values[lane]);
      else
        read(replay, cell, touch, offsets[lane]);
    }
    if (!step.writes() && step.offset->has(OnThread | OnCounter) &&
        areUnordered(subject.byData, touch) && !isSameWarp(subject.byData.lane, lane))
      conflict(replay, subject.byData, touch, std::nullopt);
  }
  if (step.kind == Step::Kind::Write && active > 0 &&
      (step.offset->has(OnThread) ? active > 1 : step.offset->has(OnCounter) && active == 1))
    subject.coverage = touch;
}

} // namespace cudalint
