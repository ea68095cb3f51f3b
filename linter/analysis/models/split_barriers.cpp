// By "Asynchronous Barrier" and "Asynchronous Data Copies" in the programming guide, and libcu++'s
// pages on `barrier`, `latch` and `pipeline`.
#include "analysis/models/split_barriers.h"

#include "analysis/machine/unseen_code.h"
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
void finishOwnCopies(Machine &machine, Place place) {
  commitGroup(machine, Step::Queue::Copies, place);
  awaitGroups(machine, Step::Queue::Copies, nullptr, place);
}

void finishOwnCopies(ModelCall &call) { finishOwnCopies(call.machine, call.place()); }

/// Named barriers have the numbers from 0 on.
Term barrierOfGroup(Terms &terms, bool isCluster) { return terms.number(isCluster ? -3 : -2); }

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

/// `make_pipeline()`, or `make_pipeline(block, &state, [role or count of producers])`.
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
  if (count < 2 || !stages || !call.pointee(0)->name.ends_with("thread_block") ||
      !isShared(machine, call[1]))
    return orderThreadsUnseen(call);
  machine.poke(terms.add(pipeline, stateCell), call[1], &pointerCell);
  machine.poke(terms.add(pipeline, stagesCell), terms.number(*stages), &sizeCell);
  const Term produces = count == 2 ? nullptr
                        : call.operands[2].type->isEnum
                            ? terms.equal(call[2], call.nothing())
                            : terms.less(threadRank(machine), call.number(2));
  for (const Int barrier : {Int{0}, freeStages}) {
    Step &counted = setBarrierCount(machine, terms.add(call[1], barrier),
                                    !produces      ? threadCount(machine)
                                    : barrier == 0 ? produces
                                                   : terms.negate(produces),
                                    call.place());
    counted.takesTurns = produces != nullptr;
  }
  machine.step(Step::Kind::Barrier, call.place());
  return call.nothing();
}

Term threadPipelineMethod(ModelCall &call) {
  const llvm::StringRef name = call.function.name;
  if (name == "producer_commit")
    commitGroup(call.machine, Step::Queue::Copies, call.place());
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
    arriveAfterOwnCopies(machine, filled, terms.number(1), call.place());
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
    return parameter->isRawPointer();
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
  if (barrier && !isShared(machine, barrier))
    return orderThreadsUnseen(call);
  {
    // The first thread stands for all that share out a block's copy.
    const llvm::SaveAndRestore one(
        machine.when,
        first == 0 ? machine.when
                   : terms.both(machine.when, terms.equal(threadRank(machine), call.nothing())));
    startBulkCopy(machine,
                  {call[first], call[first + 1], bytes, barrier,
                   call.function.name.ends_with("_tx"), Step::Queue::Copies},
                  call.place());
  }
  return exchanged(call);
}

/// `..._global_to_shared(target, source or map, size or coordinates..., barrier)`, or
/// `..._shared_to_global(target, source, size)`, or with a map `(map, coordinates..., source)`.
Term copyInBulk(ModelCall &call) {
  const llvm::StringRef name = call.function.name;
  const bool isTile = name.contains("_tensor_");
  const bool loads = name.ends_with("_to_shared");
  const Term last = call.arguments.back();
  if (!call.machine.run || (loads && !isShared(call.machine, last)))
    return orderThreadsUnseen(call);
  startBulkCopy(call.machine,
                {.target = isTile && !loads ? nullptr : call[0],
                 .source = !isTile ? call[1]
                           : loads ? nullptr
                                   : last,
                 .bytes = isTile ? nullptr : call.number(2),
                 .barrier = loads ? last : nullptr,
                 .countsBytes = loads},
                call.place());
  return call.nothing();
}

/// The count of groups that may stay in flight is its template argument.
Term awaitBulkReads(ModelCall &call) {
  llvm::StringRef digits = llvm::StringRef(call.function.linkName).split('<').second;
  unsigned spared = 0;
  awaitGroups(call.machine, Step::Queue::BulkCopies,
              digits.consumeInteger(10, spared) ? nullptr : call.terms().number(spared),
              call.place());
  return call.nothing();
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

Step &setBarrierCount(Machine &machine, Term barrier, Term count, Place place) {
  Step &step = *machine.step(Step::Kind::SetCount, place);
  step.barrier = barrier;
  step.value = count;
  return step;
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

void arriveAfterOwnCopies(Machine &machine, Term barrier, Term count, Place place) {
  finishOwnCopies(machine, place);
  arriveAt(machine, barrier, count, nullptr, place);
}

void arriveWithGroup(Machine &machine, bool isCluster, Place place) {
  if (!machine.isRecording())
    return;
  const Term barrier = barrierOfGroup(machine.terms, isCluster);
  setBarrierCount(machine, barrier, threadCount(machine), place).isClusterWide = isCluster;
  arriveAt(machine, barrier, machine.terms.number(1), nullptr, place);
  machine.run->steps.back().isClusterWide = isCluster;
}

void awaitGroup(Machine &machine, bool isCluster, Place place) {
  if (!machine.isRecording())
    return;
  std::vector<Step> &steps = machine.run->steps;
  const Term barrier = barrierOfGroup(machine.terms, isCluster);
  // With nothing between its two steps, it is an ordinary barrier.
  if (!steps.empty() && steps.back().kind == Step::Kind::Arrive &&
      steps.back().barrier == barrier && steps.back().when == machine.when &&
      !machine.when->has(OnThread)) {
    steps.resize(steps.size() - 2);
    machine.step(Step::Kind::Barrier, place);
  } else {
    awaitPhase(machine, barrier, nullptr, place);
  }
  steps.back().isClusterWide = isCluster;
}

Term groupBarrier(ModelCall &call) {
  const llvm::StringRef name = call.function.qualifiedName;
  if (!call.machine.run)
    return nullptr;
  (name.contains("arrive") ? arriveWithGroup : awaitGroup)(call.machine, name.contains("cluster"),
                                                           call.place());
  return exchanged(call);
}

void commitGroup(Machine &machine, Step::Queue queue, Place place) {
  machine.step(Step::Kind::Commit, place)->queue = queue;
}

void awaitGroups(Machine &machine, Step::Queue queue, Term spared, Place place) {
  Step &wait = *machine.step(Step::Kind::Wait, place);
  wait.queue = queue;
  wait.value = spared;
}

void startBulkCopy(Machine &machine, const BulkCopy &copy, Place place) {
  Terms &terms = machine.terms;
  const bool isSized =
      copy.bytes && copy.bytes->isConstant() && Range{1, INT32_MAX}.contains(copy.bytes->value);
  const uint64_t bytes = isSized ? static_cast<uint64_t>(copy.bytes->value)
                         : copy.queue == Step::Queue::Copies ? 1
                                                             : leastBulkBytes;
  const llvm::SaveAndRestore unlessEmpty(
      machine.when, copy.bytes && !copy.countsBytes
                        ? terms.both(machine.when, terms.compare(Kind::AtLeast, copy.bytes, 1))
                        : machine.when);
  if (!isSized)
    machine.noteUnknown(Reason::UnmodelledCode, place);
  for (const auto &[address, kind] :
       {std::pair(copy.source, Step::Kind::Read), std::pair(copy.target, Step::Kind::Write)})
    for (Step &made : address ? machine.access(address, bytesCell(bytes, false), kind, place)
                              : std::span<Step>()) {
      made.isBulk = made.isAsync = true;
      made.isUnsized = !isSized;
      made.queue = copy.queue;
      made.barrier = copy.barrier;
      made.width = copy.countsBytes && kind == Step::Kind::Write ? terms.number(bytes) : nullptr;
    }
  if (copy.target)
    machine.havoc(copy.target, isSized ? copy.bytes : nullptr);
  else
    touchUnseen(machine, machine.unknown(&pointerCell), place);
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
      {"__cluster_barrier_* cuda::ptx::barrier_cluster_*", 0, groupBarrier},
      {"__pipeline_arrive_on", 1,
       [](ModelCall &call) {
         arriveAfterOwnCopies(call.machine, call[0], call.nothing(), call.place());
         return call.nothing();
       }},
      {"cuda::device::experimental::cp_async_bulk_commit_group "
       "cuda::ptx::cp_async_bulk_commit_group",
       0,
       [](ModelCall &call) {
         commitGroup(call.machine, Step::Queue::BulkCopies, call.place());
         return call.nothing();
       }},
      {"cuda::device::experimental::cp_async_bulk_wait_group_read cuda::ptx::cp_async_bulk_wait_*",
       0, awaitBulkReads},
      {"cuda::device::experimental::cp_async_bulk_*", 3, copyInBulk},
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
