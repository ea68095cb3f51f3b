// By "Asynchronous Barrier" and "Asynchronous Data Copies" in the programming guide, and libcu++'s
// pages on `barrier`, `latch` and `pipeline`.
#include "analysis/models/split_barriers.h"

#include "analysis/models/model.h"
#include "analysis/models/ptx.h"

#include <llvm/Support/SaveAndRestore.h>

namespace cudalint {
namespace {

// Where a pipeline keeps its state. One for a single thread has none.
constexpr Int stateCell = 0;
constexpr Int stagesCell = 8;
/// The shared state stands for two barriers: one for filled stages, and this far on one for free
/// ones.
constexpr Int freeStages = 8;

bool isShared(Machine &machine, Term address) {
  return machine.run && llvm::all_of(machine.targets(address), [](const Target &target) {
           return target.object && target.object->space == Space::Shared;
         });
}

/// The number in the first or second place of a template's arguments, as in `state<scope, 4>`.
std::optional<Int> lastNumberIn(llvm::StringRef name) {
  const llvm::StringRef last = name.rtrim('>').substr(name.find_last_of("<,") + 1).trim(" '\\x");
  unsigned number = 0;
  return last.getAsInteger(name.contains("\\x") ? 16 : 10, number) ? std::nullopt
                                                                   : std::optional<Int>(number);
}

/// A thread's own small copies are taken to be done once it has arrived.
void finishOwnCopies(ModelCall &call) {
  call.machine.step(Step::Kind::Commit, call.place());
  call.machine.step(Step::Kind::Wait, call.place());
}

Term barrierMethod(ModelCall &call) {
  Machine &machine = call.machine;
  const Function &function = call.function;
  const llvm::StringRef name = function.name;
  if (!isShared(machine, call[0]))
    return orderThreadsUnseen(call);
  const bool takesCount = function.parameters.size() > 1 && call.operands[1].type->isInteger();
  const Term count = takesCount ? call.number(1) : call.terms().number(1);
  if ((function.isConstructor || name.ends_with("init")) && takesCount) {
    setBarrierCount(machine, call[0], count, call.place());
  } else if (name == "arrive_and_wait" && !takesCount && !machine.when->has(OnThread | OnData)) {
    // Where every thread comes, it is the block's barrier too.
    finishOwnCopies(call);
    arriveAt(machine, call[0], count, nullptr, call.place());
    machine.step(Step::Kind::Barrier, call.place());
    awaitPhase(machine, call[0], nullptr, call.place());
  } else if (name == "arrive" || name == "count_down" || name == "arrive_and_wait" ||
             name == "barrier_arrive_tx" || name == "__mbarrier_arrive") {
    finishOwnCopies(call);
    arriveAt(machine, call[0], count, name.ends_with("_tx") ? call.number(2) : nullptr,
             call.place());
    if (name.ends_with("wait"))
      awaitPhase(machine, call[0], nullptr, call.place());
  } else if (name == "barrier_expect_tx") {
    arriveAt(machine, call[0], call.nothing(), count, call.place());
  } else if (name == "wait" || name == "wait_parity") {
    awaitPhase(machine, call[0], name == "wait" ? nullptr : call[1], call.place());
  } else {
    return orderThreadsUnseen(call);
  }
  return exchanged(call);
}

/// `make_pipeline()`, or `make_pipeline(block, &state)`, in which every thread has both roles.
Term makePipeline(ModelCall &call) {
  Machine &machine = call.machine;
  Terms &terms = call.terms();
  const size_t count = call.function.parameters.size();
  if (!machine.run || !call.function.result)
    return orderThreadsUnseen(call);
  const Term pipeline = call.arguments.back();
  if (count == 0) {
    machine.poke(terms.add(pipeline, stateCell), machine.memory.nullPointer(), &pointerCell);
    return call.nothing();
  }
  const std::optional<Int> stages = lastNumberIn(call.pointee(1)->name);
  if (count != 2 || !stages || !call.pointee(0)->name.ends_with("thread_block") ||
      !isShared(machine, call[1]))
    return orderThreadsUnseen(call);
  machine.poke(terms.add(pipeline, stateCell), call[1], &pointerCell);
  machine.poke(terms.add(pipeline, stagesCell), terms.number(*stages), &sizeCell);
  for (const Int barrier : {Int{0}, freeStages})
    setBarrierCount(machine, terms.add(call[1], barrier), threadCount(machine), call.place());
  machine.step(Step::Kind::Barrier, call.place());
  return call.nothing();
}

Term threadPipelineMethod(ModelCall &call) {
  const llvm::StringRef name = call.function.name;
  if (name == "producer_commit")
    call.machine.step(Step::Kind::Commit, call.place());
  else if (name == "consumer_wait")
    call.machine.step(Step::Kind::Wait, call.place())->takesTurns = true;
  else if (name != "producer_acquire" && name != "consumer_release")
    return orderThreadsUnseen(call);
  return call.nothing();
}

Term pipelineMethod(ModelCall &call) {
  Machine &machine = call.machine;
  Terms &terms = call.terms();
  const llvm::StringRef name = call.function.name;
  if (call.function.isDestructor)
    return call.nothing();
  const Term filled = machine.peek(terms.add(call[0], stateCell), &pointerCell);
  if (machine.run && filled == machine.memory.nullPointer())
    return threadPipelineMethod(call);
  if (!isShared(machine, filled))
    return orderThreadsUnseen(call);
  const Term free = terms.add(filled, freeStages);
  if (name == "producer_commit") {
    finishOwnCopies(call);
    arriveAt(machine, filled, terms.number(1), nullptr, call.place());
  } else if (name == "consumer_release") {
    arriveAt(machine, free, terms.number(1), nullptr, call.place());
  } else if (name == "consumer_wait" || name == "producer_acquire") {
    Step &wait = *machine.step(Step::Kind::Await, call.place());
    wait.barrier = name == "consumer_wait" ? filled : free;
    wait.takesTurns = true;
    wait.value = name == "consumer_wait" ? call.nothing()
                                         : machine.peek(terms.add(call[0], stagesCell), &sizeCell);
  } else {
    return orderThreadsUnseen(call);
  }
  return call.nothing();
}

/// `memcpy_async([block,] target, source, bytes, [barrier or pipeline])`
Term copyBound(ModelCall &call) {
  Machine &machine = call.machine;
  Terms &terms = call.terms();
  const auto &parameters = call.function.parameters;
  const size_t first = call.pointee(0)->name.ends_with("thread_block") ? 1 : 0;
  const auto isAddress = [&](size_t index) {
    const Variable *parameter = parameters[index];
    return parameter->type->isPointer() && !parameter->type->isReference && !parameter->isByAddress;
  };
  const bool isBound = llvm::StringRef(call.function.qualifiedName).starts_with("cuda::");
  if (!machine.run || parameters.size() != first + (isBound ? 4 : 3) || !isAddress(first) ||
      !isAddress(first + 1))
    return orderThreadsUnseen(call);
  // An `aligned_size_t` holds the number.
  const Variable &size = *parameters[first + 2];
  const Term bytes =
      size.isByAddress || size.type->isReference
          ? machine.peek(call[first + 2], size.isByAddress || size.type->element->isAggregate()
                                              ? &sizeCell
                                              : size.type->element)
          : call.number(first + 2);
  if (first == 0 && !call.function.name.ends_with("_tx") &&
      (bytes->is(4) || bytes->is(8) || bytes->is(16))) {
    // A plain number promises no alignment.
    copyAsync(machine, call[0], call[1], static_cast<uint64_t>(bytes->value), call.place(),
              size.isByAddress);
    return exchanged(call);
  }
  Term barrier = isBound ? call[first + 3] : nullptr;
  if (barrier && llvm::StringRef(call.pointee(first + 3)->name).contains("pipeline"))
    barrier = machine.peek(terms.add(barrier, stateCell), &pointerCell);
  bool isStarted = !barrier || isShared(machine, barrier);
  if (isStarted) {
    // The first thread stands for all that share out a block's copy.
    const llvm::SaveAndRestore one(
        machine.when,
        first == 0 ? machine.when
                   : terms.both(machine.when, terms.equal(threadRank(machine), call.nothing())));
    isStarted = startBulkCopy(
        machine,
        {call[first], call[first + 1], bytes, barrier, call.function.name.ends_with("_tx")},
        call.place());
  }
  return isStarted ? exchanged(call) : orderThreadsUnseen(call);
}

/// `cooperative_groups::wait(block)`
Term waitForCopies(ModelCall &call) {
  if (!call.machine.run || !call.pointee(0)->name.ends_with("thread_block"))
    return orderThreadsUnseen(call);
  finishOwnCopies(call);
  call.machine.step(Step::Kind::Barrier, call.place());
  return call.nothing();
}

} // namespace

void setBarrierCount(Machine &machine, Term barrier, Term count, Place place) {
  Step &step = *machine.step(Step::Kind::SetCount, place);
  step.barrier = barrier;
  step.value = count;
}

void arriveAt(Machine &machine, Term barrier, Term count, Term bytes, Place place) {
  Step &step = *machine.step(Step::Kind::Arrive, place);
  step.barrier = barrier;
  step.value = count;
  step.width = bytes;
}

void awaitPhase(Machine &machine, Term barrier, Term parity, Place place) {
  Step &step = *machine.step(Step::Kind::Await, place);
  step.barrier = barrier;
  step.value = parity;
}

bool startBulkCopy(Machine &machine, const BulkCopy &copy, Place place) {
  if (!copy.bytes || !copy.bytes->isConstant() || !Range{1, INT32_MAX}.contains(copy.bytes->value))
    return false;
  const Type *type = bytesCell(static_cast<uint64_t>(copy.bytes->value), /*isAligned=*/false);
  for (const auto &[address, kind] :
       {std::pair(copy.source, Step::Kind::Read), std::pair(copy.target, Step::Kind::Write)})
    for (Step &made : machine.access(address, type, kind, place)) {
      made.isBulk = made.isAsync = true;
      made.barrier = copy.barrier;
      made.width = copy.countsBytes && kind == Step::Kind::Write ? copy.bytes : nullptr;
    }
  machine.havoc(copy.target, copy.bytes);
  return true;
}

llvm::ArrayRef<Model> splitBarrierModels() {
  static const Model models[] = {
      {"cuda::init cuda::barrier::* cuda::std::barrier::* cuda::std::__barrier_base::* "
       "cuda::latch::* cuda::std::latch::* cuda::std::__latch_base::* "
       "cuda::device::barrier_arrive_tx cuda::device::barrier_expect_tx __mbarrier_init "
       "__mbarrier_arrive",
       1, barrierMethod},
      {"cuda::make_pipeline", 0, makePipeline},
      {"cuda::pipeline::*", 1, pipelineMethod},
      {"cuda::memcpy_async cuda::device::memcpy_async_tx cooperative_groups::memcpy_async", 4,
       copyBound},
      {"cooperative_groups::wait", 1, waitForCopies},
      {"cuda::ptx::fence_proxy_async cuda::device::experimental::fence_proxy_async_shared_cta", 0,
       [](ModelCall &call) {
         Step &fence = *call.machine.step(Step::Kind::Fence, call.place());
         fence.isBulk = fence.isBlockScoped = true;
         return call.nothing();
       }},
      {"cuda::device::barrier_native_handle", 1, [](ModelCall &call) { return call[0]; }},
  };
  return models;
}

} // namespace cudalint
