#include "engine/threads/protocols.h"

#include <llvm/ADT/Sequence.h>

namespace cudalint {
bool isSameElement(const Step &one, const Step &other) {
  return one.isAccess() && other.isAccess() && one.object == other.object &&
         one.offset == other.offset;
}

const Step *spinIn(llvm::ArrayRef<Step> steps, size_t loop) {
  if (steps[loop].kind != Step::Kind::LoopBegin || loop + 1 >= steps[loop].loopEnd ||
      !steps[loop].when->has(OnData))
    return nullptr;
  const auto *first = std::find_if(&steps[loop + 1], steps.begin() + steps[loop].loopEnd,
                                   std::mem_fn(&Step::isAccess));
  const bool polls = first != steps.begin() + steps[loop].loopEnd &&
                     (first->isPolling || first->kind == Step::Kind::Atomic);
  return polls && !first->offset->has(OnCounter) ? first : nullptr;
}

namespace {

/// Whether code that was not followed stands on both sides of a step, as a lock and its release do.
bool mayBeLocked(llvm::ArrayRef<Step> steps, const Step &guarded) {
  const auto isUnseen = [](const Step &step) { return step.mayOrder(); };
  const auto index = static_cast<size_t>(&guarded - steps.data());
  const auto before = llvm::reverse(steps.take_front(index));
  const auto opener = llvm::find_if(
      before, [&](const Step &step) { return isUnseen(step) || step.kind == Step::Kind::Barrier; });
  return opener != before.end() && isUnseen(*opener) &&
         llvm::any_of(steps.drop_front(index), isUnseen);
}

bool isFence(const Step &step) { return step.kind == Step::Kind::Fence; }

} // namespace

bool isAnnouncedUnfenced(llvm::ArrayRef<Step> steps, const Step &write) {
  const llvm::ArrayRef<Step> later(&write + 1, steps.end());
  const Step *fence = llvm::find_if(later, [](const Step &step) {
    return (isFence(step) && !step.isBlockScoped) || step.mayOrder();
  });
  const auto announces = [](const Step &step) {
    return step.kind == Step::Kind::Atomic && step.object && step.object->isGlobalMemory();
  };
  // A volatile store after the fence may be the true signal, and a loop may bring one round.
  return write.kind == Step::Kind::Write && !write.offset->has(OnCounter) &&
         std::any_of(later.begin(), fence, announces) &&
         std::none_of(fence, later.end(), [&](const Step &step) {
           return announces(step) || (step.writes() && !step.when->has(OnExchange));
         });
}

const Step *fenceBetweenBlocks(llvm::ArrayRef<Step> steps) {
  // A fence that comes before every access orders none.
  const auto *found =
      std::find_if(llvm::find_if(steps, std::mem_fn(&Step::isAccess)), steps.end(),
                   [](const Step &step) { return isFence(step) && !step.isBlockScoped; });
  return found == steps.end() ? nullptr : found;
}

bool mayAwaitSignal(Terms &terms, llvm::ArrayRef<Step> steps, const Step &first,
                    const Step &second) {
  const auto mayWait = [](const Step &step) {
    return step.isPolling || step.mayOrder() || step.kind == Step::Kind::Acquire;
  };
  return first.when->has(OnExchange) || second.when->has(OnExchange) ||
         terms.given(first.when, second.when)->has(OnData) ||
         terms.given(second.when, first.when)->has(OnData) ||
         std::any_of(steps.begin(), std::max(&first, &second) + 1, mayWait);
}

Turns turnsBetween(llvm::ArrayRef<Step> steps, const Step &first, const Step &second,
                   bool isAcrossBlocks) {
  if (first.place == second.place && (first.isUpdate || second.isUpdate) &&
      mayBeLocked(steps, first))
    return Turns::Unclear;
  const Step &last = first.order < second.order ? second : first;
  const Step &writer =
      first.writes() && (!second.writes() || first.order <= second.order) ? first : second;
  const auto drawsTicket = [&](const Step &step) {
    const auto follows = [&](const Step &access) {
      return access.when->has(OnData) && step.order < access.order;
    };
    return isAcrossBlocks && step.kind == Step::Kind::Atomic && (follows(first) || follows(second));
  };
  const bool spins = llvm::any_of(llvm::seq(steps.size()), [&](size_t index) {
    const Step *poll = spinIn(steps, index);
    return poll && poll->order < last.order && !isSameElement(*poll, first) &&
           !isSameElement(*poll, second);
  });
  if (!spins && llvm::none_of(steps, drawsTicket))
    return Turns::None;
  const auto signals = [&](const Step &step) {
    return step.kind == Step::Kind::Atomic && step.order > writer.order;
  };
  const Step *firstAccess = llvm::find_if(steps, std::mem_fn(&Step::isAccess));
  const bool isFenced = llvm::any_of(steps, [&](const Step &step) {
    return isFence(step) && !(step.isBlockScoped && isAcrossBlocks) &&
           step.order > firstAccess->order;
  });
  // What holds after a loop that waits says nothing of the data.
  const bool isByData = llvm::any_of(conjuncts(writer.when), [](Term test) {
    return test->has(OnData) && !test->has(OnExchange);
  });
  return (!isFenced || (isAcrossBlocks && isAnnouncedUnfenced(steps, writer))) &&
                 writer.kind == Step::Kind::Write && !isByData && llvm::any_of(steps, signals)
             ? Turns::LackFence
             : Turns::Unclear;
}

bool expectsAtomics(llvm::ArrayRef<Step> steps, const Step &read) {
  return read.isPolling || llvm::any_of(steps, [&](const Step &step) {
           return step.kind == Step::Kind::Atomic && step.order > read.order &&
                  isSameElement(step, read);
         });
}

std::optional<Race> resetWhileAwaited(llvm::ArrayRef<Step> steps) {
  const Step *poll = nullptr;
  for (const auto [index, step] : llvm::enumerate(steps)) {
    if (const Step *spin = spinIn(steps, index))
      poll = spin;
    if (step.kind == Step::Kind::GridBarrier || step.mayOrder())
      poll = nullptr;
    if (!poll || !poll->object || !poll->object->isGlobalMemory() || !poll->offset->isConstant() ||
        poll->when->has(OnBlock) || !step.writes() || !isSameElement(step, *poll) || !step.value ||
        !step.value->is(0) || step.when->has(OnData))
      continue;
    const auto arrives = [&](const Step &earlier) {
      return earlier.kind == Step::Kind::Atomic && earlier.isUpdate &&
             earlier.order < poll->order && isSameElement(earlier, step);
    };
    if (llvm::any_of(steps, arrives))
      return Race{poll, &step, false, Race::Lacks::LastToLeave};
  }
  return std::nullopt;
}

} // namespace cudalint
