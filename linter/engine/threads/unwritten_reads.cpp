// The part of `Convergence` that finds reads of shared memory that no thread has written.
#include "analysis/limits.h"
#include "analysis/trace/events.h"
#include "engine/threads/convergence.h"
#include "engine/witnesses.h"

namespace cudalint {
namespace {

/// Whether some thread's access at `start` may touch the byte at `offset`, with any inputs.
bool mayReach(const Step &step, Term start, Int offset) {
  return step.offset->has(OnHost | OnData) ||
         !start->range.intersect({offset - step.bytes() + 1, offset}).isEmpty();
}

/// Whether no write can fill the byte before `read`, whatever the inputs and the block are.
bool hasNoWriter(llvm::ArrayRef<Step> steps, const Step &read, Int offset) {
  return llvm::none_of(steps, [&](const Step &other) {
    return other.writes() && !other.isUpdate && other.object == read.object &&
           mayReach(other, other.offset, offset) &&
           (other.order < read.order || (other.when->has(OnCounter) && read.when->has(OnCounter)));
  });
}

} // namespace

void Convergence::write(Replay &replay, const Moment &moment, Shared &shared) {
  const Step &step = *moment.step;
  const LaneValues offsets = replay.values(step.offset);
  for (size_t lane = 0; lane < replay.lanes.count(); ++lane)
    for (int64_t at = 0; at < step.bytes() && offsets[lane] >= 0 && offsets[lane] < INT32_MAX;
         at += shared.unit) {
      Slot &slot = shared.slots[(offsets[lane] + at) / shared.unit];
      if (moment.may[lane])
        slot.isWritten = true;
      else if (!slot.skippedWrite)
        slot = {slot.isWritten, static_cast<uint16_t>(lane), &step};
    }
}

/// Threads that missed a barrier may meet the others at one of their own, further down the code.
bool Convergence::mayBeFilledInOtherBranch(Terms &terms, const Step &read) const {
  const llvm::ArrayRef<Step> steps = fixed.launch->run->steps;
  const auto isLater = [&](const Step &step) {
    return step.order > read.order && step.when->has(OnThread) &&
           llvm::any_of(conjuncts(read.when), [&](Term test) {
             return test->has(OnThread) && terms.both(test, step.when)->isFalse();
           });
  };
  return llvm::any_of(missed, [](const Arrival &barrier) { return barrier.step != nullptr; }) &&
         llvm::any_of(
             steps,
             [&](const Step &step) { return isLater(step) && step.kind == Step::Kind::Barrier; }) &&
         llvm::any_of(steps, [&](const Step &step) {
           return isLater(step) && step.writes() && step.object == read.object;
         });
}

/// Whether the next thing that the thread does is a shuffle in narrow groups, outside the first.
/// A reduction leaves the other groups' results unused.
bool Convergence::isShuffledApart(const Step &read, size_t lane) const {
  const auto later = after(fixed.launch->run->steps, read);
  const auto next =
      llvm::find_if(later, [](const Step &step) { return step.kind != Step::Kind::Read; });
  const std::optional<Int> width =
      next != later.end() && next->kind == Step::Kind::Warp && next->width
          ? fixed(next->width)->constant()
          : std::nullopt;
  return width && *width < lanesPerWarp && static_cast<Int>(lane) >= *width;
}

void Convergence::read(Replay &replay, const Moment &moment, Shared &shared) {
  const Step &step = *moment.step;
  const LaneValues offsets = replay.values(step.offset);
  const Int size = fixed.scenario.valueOf(step.object->size).value_or(0);
  const LaneValues isUsed = replay.usersOf(step);
  // Data that ends whole blocks ahead of the first barrier says nothing of their slots.
  const LaneValues reads = firstBarrier && firstBarrier->when->has(OnData)
                               ? replay.takersPast(*firstBarrier, step)
                               : moment.must;
  for (size_t lane = 0; lane < replay.lanes.count(); ++lane) {
    if (!(reads[lane] && moment.may[lane]) || !isUsed[lane] || offsets[lane] < 0 ||
        offsets[lane] + step.bytes() > size)
      continue;
    if (shared.slots[offsets[lane] / shared.unit].isWritten)
      continue;
    shared.isDecided = true;
    return reportUnwritten(replay, moment, shared, lane, offsets[lane]);
  }
}

void Convergence::reportUnwritten(Replay &replay, const Moment &moment, Shared &shared, size_t lane,
                                  int64_t offset) {
  const Step &step = *moment.step;
  const Slot slot = shared.slots[offset / shared.unit];
  llvm::SmallVector<Term, 16> parts{step.offset, step.when};
  llvm::SmallVector<Term, 16> ofRead{step.offset};
  llvm::SmallVector<Term, 16> ofWrites;
  // Tests of other coordinates, such as outer loops', do not decide which slots are touched.
  const auto addGuards = [](const Step &access, llvm::SmallVectorImpl<Term> &guards) {
    Variables coordinates;
    collectVariables(access.offset, OnCoordinates, coordinates);
    llvm::copy_if(conjuncts(access.when), std::back_inserter(guards), [&](Term test) {
      return llvm::any_of(coordinates, [&](Term coordinate) { return mentions(test, coordinate); });
    });
  };
  addGuards(step, ofRead);
  bool areWritesOptional = false;
  for (const Step &other : fixed.launch->run->steps)
    if (other.writes() && other.object == step.object && other.order < step.order &&
        mayReach(other, fixed(other.offset), offset)) {
      llvm::append_range(parts, std::array{other.offset, other.when});
      ofWrites.push_back(other.offset);
      addGuards(other, ofWrites);
      areWritesOptional |= fixed(other.when)->isFalse() && other.when->has(OnHost);
    }
  // A bound that the read has too cuts through some block, whatever it is made of.
  const bool takesAnyBlock = slot.skippedWrite && slot.skippedWrite->when->has(OnBlockX) &&
                             mentions(step.when, fixed.launch->run->block[0]) &&
                             mentions(step.offset, fixed.launch->run->block[0]);
  const bool sharesBound = slot.skippedWrite &&
                           !anyHas(fixed.scenario.inputsOf(parts), OnCarried) &&
                           (fixed.launch->hasFixedBlock() || takesAnyBlock) &&
                           isSubset(conjuncts(slot.skippedWrite->when), conjuncts(step.when));
  const bool isNeverFilled = hasNoWriter(fixed.launch->run->steps, step, offset);
  Fails fails = sharesBound || (isNeverFilled && lane == 0)
                    ? failing(fixed, fixed.scenario.inputsOf(parts), {replay.thread(lane)})
                    : failingInBlock(fixed, parts, {replay.thread(lane)});
  fails.witness.offset = offset;
  // The test by which the slot's writer left is one that the reader has passed too.
  const Step *barrier = slot.skippedWrite ? missed[slot.skippedBy].step : nullptr;
  if (barrier) {
    ofRead.push_back(barrier->when);
    ofWrites.push_back(barrier->when);
  }
  // Two inputs may be related in a way that covers the slot, unless both sides have both.
  const Variables readInputs = fixed.scenario.inputsOf(ofRead);
  const Variables writeInputs = fixed.scenario.inputsOf(ofWrites);
  const bool haveSameInputs = !areWritesOptional && !readInputs.empty() &&
                              isSubset(readInputs, writeInputs) &&
                              isSubset(writeInputs, readInputs);
  fails.under(Circumstance::TakesData, !moment.must[lane])
      .under(Circumstance::UnrelatedInputs,
             fixed.scenario.inputsOf(parts).size() > 1 && !haveSameInputs && !isNeverFilled)
      .under(Circumstance::UnknownValue, shared.isUnknown ||
                                             mayBeFilledInOtherBranch(replay.terms, step) ||
                                             isShuffledApart(step, lane));
  if (barrier && slot.skippedWrite->order < barrier->order) {
    fails.witness.threads.push_back(replay.thread(slot.skippedBy));
    diverge(fails, {{barrier}, nullptr, slot.skippedWrite, &step});
  } else {
    faults.unwrittenReads.push_back({fails.under(Circumstance::UnknownValue, barrier != nullptr),
                                     {{&step}, slot.skippedWrite},
                                     step.place});
  }
}

/// Any slot may be the one that is read.
void Convergence::readByData(const Step &step, Shared &shared) {
  if (std::exchange(shared.isReadByData, true))
    return;
  const std::optional<Int> size = fixed.scenario.valueOf(step.object->size);
  bool isFilled = size && *size <= sharedBytesWithoutOptIn;
  for (int64_t at = 0; isFilled && at < *size / shared.unit; ++at)
    isFilled = shared.slots[at].isWritten;
  if (!isFilled && !shared.isUnknown)
    faults.unwrittenReads.push_back({indexedByData(step)});
}

} // namespace cudalint
