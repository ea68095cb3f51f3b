#include "engine/threads/races.h"

#include "analysis/limits.h"
#include "engine/threads/loaded_data.h"
#include "engine/threads/protocols.h"
#include "engine/witnesses.h"

#include <numeric>

namespace cudalint {
namespace {

bool mayOrderBlocks(const Step &step) {
  return step.kind == Step::Kind::GridBarrier || step.isClusterWide || step.mayOrder();
}

bool ordersBlock(const Step &step) {
  return step.kind == Step::Kind::Barrier || mayOrderBlocks(step);
}

/// How many bits of their numbers tell the lanes of a tile apart.
size_t levelOf(const Step &warpStep) {
  return llvm::Log2_32(warpStep.tileWidth ? warpStep.tileWidth : unsigned{lanesPerWarp});
}

/// Dynamic shared memory is often carved into parts, and loaded data may say where one begins.
bool isOneTable(const KernelRun &run, const Object *object) {
  const auto fills = [&](const Step &step) { return step.writes() && step.object == object; };
  return object != run.dynamicShared || llvm::count_if(run.steps, fills) == 1;
}

/// The read just ahead of a write, if the write stores what was loaded there, or that held to a
/// limit which all threads share.
const Step *sourceOf(llvm::ArrayRef<Step> steps, const Step &write) {
  const Step *read = &write == steps.begin() ? nullptr : &write - 1;
  if (write.kind != Step::Kind::Write || !write.value || !read || read->kind != Step::Kind::Read ||
      read->object != write.object)
    return nullptr;
  const auto isLoaded = [&](Term value) { return isLoadedBy(*read, value); };
  const Term value = unwrapped(write.value);
  const bool clamps = (value->kind == Kind::Min || value->kind == Kind::Max) &&
                      !value->has(OnThread) && llvm::any_of(value->operands, isLoaded);
  return clamps || isLoaded(write.value) ? read : nullptr;
}

/// Whether a plain write fills the table that data picks from, and not another part of the buffer.
bool startsAtSameElement(Replay &replay, const Step &lookup, const Step &fill) {
  Terms &terms = replay.terms;
  return fill.kind == Step::Kind::Write && knownPartOf(terms, replay.fixed(lookup.offset)) ==
                                               atOrigin(terms, replay.fixed(fill.offset));
}

bool tracksCopies(const Step &step) {
  return (step.kind == Step::Kind::Commit || step.kind == Step::Kind::Wait) &&
         step.queue == Step::Queue::Copies;
}

} // namespace

RaceFinder::RaceFinder(FixedLaunch &fixed, bool isShared, Decisions<Race> &races)
    : fixed(fixed), isShared(isShared), races(races),
      lastWarpSync(static_cast<size_t>(fixed.threadsPerBlock())),
      lastOwnBarrier(lastWarpSync.size()), copies(lastWarpSync.size()) {
  const llvm::ArrayRef<Step> steps = fixed.launch->run->steps;
  addSubjects(steps);
  if (const Step *fence = isShared || subjects.empty() ? nullptr : fenceBetweenBlocks(steps)) {
    // Nothing that comes later orders two accesses, unless a loop brings them round again.
    const Step *first = std::find_if(steps.begin(), fence, [&](const Step &step) {
      return step.kind == Step::Kind::Atomic || step.kind == Step::Kind::LoopBegin ||
             step.mayOrder() || (step.isAccess() && step.when->has(OnData));
    });
    llvm::SmallPtrSet<const Object *, 4> unfenced;
    for (const Step &step : steps.take_front(static_cast<size_t>(fence - steps.begin())))
      if (subjects.contains(step.object) && isAnnouncedUnfenced(steps, step))
        unfenced.insert(step.object);
    for (const Step &step : llvm::make_range(first, steps.end()))
      if (subjects.contains(step.object) && !unfenced.contains(step.object) &&
          fenced.insert(step.object).second)
        races.push_back({Unknown{Reason::OwnProtocol, fence->place}});
  }
  for (const Step &step : steps)
    if (const auto found = subjects.find(step.object); found != subjects.end() && step.isAccess())
      found->second.unit = std::gcd(found->second.unit, static_cast<int64_t>(step.bytes()));
}

void RaceFinder::addSubjects(llvm::ArrayRef<Step> steps) {
  const auto ours = llvm::make_filter_range(steps, [&](const Step &step) {
    return step.isAccess() && step.object && !step.isBulk && !step.object->ofOtherBlock &&
           (isShared ? step.object->space == Space::Shared : step.object->isGlobalMemory());
  });
  llvm::SmallPtrSet<const Object *, 4> updated;
  for (const Step &step : ours)
    if (step.kind == Step::Kind::Atomic)
      updated.insert(step.object);
  for (const Step &step : ours) {
    const bool isReadOfUpdated = step.kind == Step::Kind::Read && updated.contains(step.object);
    if (isReadOfUpdated && expectsAtomics(steps, step))
      readsBesideAtomics.insert(&step);
    const bool mayMeetOthers = step.kind == Step::Kind::Write || step.isBlockScoped ||
                               (isReadOfUpdated && !readsBesideAtomics.contains(&step));
    if (isShared
            ? step.writes()
            : mayMeetOthers && (!step.offset->has(OnData) || isShiftedByData(fixed(step.offset))))
      subjects[step.object];
  }
  // The replay cannot tell whom a plain write meets where data picks the element, nor such a read
  // of global memory that the kernel writes.
  for (const Step &step : ours)
    if (step.offset->has(OnData) &&
        (step.kind == Step::Kind::Write || (!isShared && subjects.contains(step.object))))
      races.push_back({indexedByData(step)});
}

void RaceFinder::beginBlock() {
  ++blockNumber;
  gridPhase = 0;
}

bool RaceFinder::wants(const Step &step) const {
  return step.isAccess() ? subjects.contains(step.object) && !step.isBulk
                         : hasSubjects() && (ordersBlock(step) || step.kind == Step::Kind::Warp ||
                                             (isShared && tracksCopies(step)));
}

void RaceFinder::skip(llvm::ArrayRef<Step> steps) {
  const auto now = static_cast<uint32_t>(instances.size());
  if (llvm::any_of(steps, ordersBlock))
    llvm::fill(lastOwnBarrier, lastBarrier = now);
  if (llvm::any_of(steps, mayOrderBlocks))
    ++gridPhase;
  if (llvm::any_of(steps, [](const Step &step) { return step.kind == Step::Kind::Warp; }))
    for (TileSyncs &syncs : lastWarpSync)
      syncs.fill(now);
  if (llvm::any_of(steps, [](const Step &step) { return tracksCopies(step) || step.mayOrder(); }))
    copies.finishAll();
}

bool RaceFinder::areUnordered(Touch earlier, uint32_t done, Touch later) const {
  if (earlier.instance == 0 || done == 0)
    return false;
  const Instance &first = instances[earlier.instance];
  if (first.blockNumber != blockNumber)
    return true;
  return earlier.lane != later.lane &&
         (done >= lastBarrier ||
          done >= std::max(lastOwnBarrier[earlier.lane], lastOwnBarrier[later.lane])) &&
         !(isSameWarp(earlier.lane, later.lane) &&
           lastWarpSync[later.lane][llvm::bit_width<unsigned>(earlier.lane ^ later.lane)] > done);
}

bool RaceFinder::isInFlight(const Cell &cell) const {
  return cell.write.instance != 0 && stepOf(cell.write).isAsync &&
         !copies.finishedAt(cell.write.lane, cell.group);
}

bool RaceFinder::isWriteUnordered(const Cell &cell, Touch later) const {
  const bool isAsync = cell.write.instance != 0 && stepOf(cell.write).isAsync;
  return areUnordered(
      cell.write,
      isAsync ? copies.finishedAt(cell.write.lane, cell.group).value_or(cell.write.instance)
              : cell.write.instance,
      later);
}

void RaceFinder::read(Replay &replay, Cell &cell, Touch touch, std::optional<Int> offset) {
  if (isInFlight(cell)) {
    conflict(replay, cell.write, touch, offset, Race::Lacks::Wait);
  } else if (isWriteUnordered(cell, touch) && !cell.isWrittenAlike) {
    const Step &writer = stepOf(cell.write);
    if (writer.kind == Step::Kind::Atomic && readsBesideAtomics.contains(&stepOf(touch)) &&
        !(isShared && writer.order < stepOf(touch).order && !stepOf(touch).isPolling))
      noteHarmless(cell.write, touch, Circumstance::SparesAtomic);
    else
      conflict(replay, cell.write, touch, offset);
  }
  // Two readers from different warps are enough to meet any writer.
  auto &[first, second] = cell.reads;
  // A thread's read that data decides says less than its read before.
  const auto saysMore = [&](Touch earlier) {
    return earlier.instance >= std::max({lastBarrier, lastWarpSync[touch.lane].back(), 1U}) &&
           earlier.lane == touch.lane && instances[earlier.instance].blockNumber == blockNumber &&
           !stepOf(earlier).when->has(OnData) && stepOf(touch).when->has(OnData);
  };
  if (saysMore(first) || saysMore(second))
    return;
  if (first.instance == 0 || (first.instance < lastBarrier && isShared) ||
      (first.lane == touch.lane && instances[first.instance].blockNumber == blockNumber))
    first = touch;
  else if (!areUnordered(second, first) || isSameWarp(second.lane, first.lane) ||
           second.lane == touch.lane)
    second = touch;
}

void RaceFinder::write(Replay &replay, Cell &cell, Touch touch, std::optional<Int> offset,
                       int64_t value) {
  const Step &step = stepOf(touch);
  const bool isAtomic = step.kind == Step::Kind::Atomic;
  bool isAlike = false;
  if (isWriteUnordered(cell, touch)) {
    const Step &other = stepOf(cell.write);
    subjects[step.object].hasWritesThatMeet = true;
    const auto isUnclear = [](const Step &writer) {
      return !writer.value || writer.value->has(OnExchange);
    };
    isAlike = !step.isUpdate && !isAtomic && other.kind != Step::Kind::Atomic &&
              (cell.value == value || (isUnclear(step) && isUnclear(other))) &&
              !storeOtherResults(replay, cell.write, touch);
    if (isAlike)
      noteHarmless(cell.write, touch,
                   cell.value == value && step.value ? Circumstance::SameValue
                                                     : Circumstance::UnknownValue);
    else if (!(isAtomic && other.kind == Step::Kind::Atomic))
      conflict(replay, cell.write, touch, offset);
    else if ((step.isBlockScoped || other.isBlockScoped) &&
             instances[cell.write.instance].blockNumber != blockNumber)
      conflict(replay, cell.write, touch, offset, Race::Lacks::Scope);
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
    if (setsFlag || (isAtomic && readsBesideAtomics.contains(&stepOf(reader))) ||
        (isAlike && &stepOf(cell.write) != &step))
      noteHarmless(reader, touch, isAtomic ? Circumstance::SparesAtomic : Circumstance::SameValue);
    else
      conflict(replay, reader, touch, offset);
  }
  // An atomic leaves a plain write in sight, for other threads to meet.
  if (!(isAtomic && cell.write.instance != 0 && (!isShared || cell.write.instance >= lastBarrier) &&
        stepOf(cell.write).kind == Step::Kind::Write))
    cell.write = touch;
  cell.value = value;
  cell.group = copies.openGroup(touch.lane);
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
  (step.writes() ? subject.byData : subject.readByData) = last;
}

/// Any loaded index may be 0, and then picks a slot that a write at a known index has filled.
void RaceFinder::accessWithZeroData(Replay &replay, const Moment &moment, Subject &subject) {
  const Step &step = *moment.step;
  const Term offset = withZeroData(replay.terms, replay.fixed(step.offset));
  if (!isShared || offset->has(OnData | OnHost) || !isOneTable(*fixed.launch->run, step.object))
    return;
  const LaneValues offsets = replay.lanes(offset);
  for (size_t lane = 0; lane < replay.lanes.count(); ++lane) {
    if (!moment.may[lane] || offsets[lane] < 0)
      continue;
    const Touch write = subject.cells[0][offsets[lane] / subject.unit].write;
    const Touch touch{static_cast<uint32_t>(instances.size() - 1), static_cast<uint16_t>(lane)};
    if (!areUnordered(write, touch) ||
        (isSameWarp(write.lane, lane) && replay.lanes.count() > lanesPerWarp))
      continue;
    // What a thread has worked out itself may always be the slot that it wrote.
    if (const Step &fill = stepOf(write);
        fill.kind == Step::Kind::Write && !fill.isAsync && !fill.offset->has(OnData) &&
        (step.offset->has(OnExchange) ? !fill.offset->has(OnThread) && fill.offset->has(OnCounter)
                                      : fill.offset->has(OnThread | OnCounter)))
      return conflict(replay, write, touch, std::nullopt);
  }
}

void RaceFinder::observe(Replay &replay, const Moment &moment) {
  const Step &step = *moment.step;
  const auto now = static_cast<uint32_t>(instances.size());
  const size_t lanes = replay.lanes.count();
  if (step.kind == Step::Kind::Warp) {
    for (size_t lane = 0; lane < lanes; ++lane)
      if (moment.may[lane])
        std::fill_n(lastWarpSync[lane].begin(), levelOf(step) + 1, now);
    return;
  }
  if (ordersBlock(step)) {
    lastBarrier = now;
    for (size_t lane = 0; lane < lanes; ++lane)
      lastOwnBarrier[lane] = moment.may[lane] ? now : lastOwnBarrier[lane];
    gridPhase += mayOrderBlocks(step) ? 1 : 0;
    if (step.mayOrder())
      copies.finishAll();
    return;
  }
  instances.push_back({&step, replay.block, replay.lanes.counters().getArrayRef(), blockNumber});
  if (!step.isAccess()) {
    copies.observe(replay, moment, now);
    return;
  }
  Subject &subject = subjects[step.object];
  const Term offset = replay.fixed(step.offset);
  if (!offset->has(OnData | OnHost)) {
    touchCells(replay, moment, subject, offset, /*isKnown=*/true);
    return;
  }
  accessByData(replay, moment, subject);
  accessWithZeroData(replay, moment, subject);
  // What another block loads from its shared memory is something else.
  if (isShiftedByData(offset) && blockNumber == 0)
    touchCells(replay, moment, subject, offset, /*isKnown=*/false);
  if (const Term walked =
          isShared ? walkFromZero(replay.terms, offset, replay.fixed(step.when)) : nullptr;
      walked && !step.writes())
    touchCells(replay, moment, subject, walked, /*isKnown=*/false);
  // A lookup in a table may be of any element, so of the first.
  if (isShared && !step.writes() && isUniformLookup(offset) &&
      (step.object->type->kind == Type::Kind::Array ||
       step.object == fixed.launch->run->dynamicShared) &&
      isOneTable(*fixed.launch->run, step.object))
    touchCells(replay, moment, subject,
               replay.terms.number(offset->kind == Kind::Sum ? offset->value : 0),
               /*isKnown=*/false);
}

/// Unless `isKnown`, the offset stands for one that data decides.
void RaceFinder::touchCells(Replay &replay, const Moment &moment, Subject &subject, Term offset,
                            bool isKnown) {
  const Step &step = *moment.step;
  const auto now = static_cast<uint32_t>(instances.size() - 1);
  const size_t lanes = replay.lanes.count();
  const LaneValues offsets = replay.lanes(offset);
  const LaneValues values = replay.values(step.value ? step.value : step.offset);
  const int64_t cells = static_cast<int64_t>(step.bytes()) / subject.unit;
  constexpr int64_t cellsOfOneStep = 16;
  if (!replay.afford(static_cast<int64_t>(lanes) * (cells / cellsOfOneStep)))
    return;
  const Int size = replay.fixed.scenario.valueOf(step.object->size).value_or(INT64_MAX / 2);
  ShadowMemory<Cell> &shadow = subject.cells[isShared ? 0 : gridPhase];
  const Step *source = isKnown ? sourceOf(fixed.launch->run->steps, step) : nullptr;
  const LaneValues sources = source ? replay.values(source->offset) : offsets;
  size_t active = 0;
  Touch touch{};
  for (size_t lane = 0; lane < lanes; ++lane) {
    // Whoever reads it meanwhile gets the same value, or goes on to make the same of it.
    if (source && sources[lane] == offsets[lane])
      continue;
    const bool isOutside = isKnown && (offsets[lane] < 0 || offsets[lane] >= size);
    leftBounds |= moment.may[lane] && isOutside;
    if (!moment.may[lane] || isOutside)
      continue;
    ++active;
    touch = {now, static_cast<uint16_t>(lane)};
    const std::optional<Int> shown = isKnown ? std::optional<Int>(offsets[lane]) : std::nullopt;
    const int64_t first = (offsets[lane] & (INT64_MAX / 2)) / subject.unit;
    for (int64_t part = 0; part < cells; ++part) {
      Cell &cell = shadow[first + part];
      if (step.writes())
        write(replay, cell, touch, shown, values[lane]);
      else
        read(replay, cell, touch, shown);
    }
    if (const Touch picked = step.writes() ? subject.readByData : subject.byData;
        isKnown && step.offset->has(OnThread | OnCounter) && areUnordered(picked, touch) &&
        !isSameWarp(picked.lane, lane) &&
        (!step.writes() || startsAtSameElement(replay, stepOf(picked), step)))
      conflict(replay, picked, touch, std::nullopt);
  }
  if (isKnown && step.kind == Step::Kind::Write && active > 0 &&
      (step.offset->has(OnThread) ? active > 1 : step.offset->has(OnCounter) && active == 1))
    subject.coverage = touch;
}

} // namespace cudalint
