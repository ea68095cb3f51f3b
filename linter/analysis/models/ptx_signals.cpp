// By "Parallel Synchronization and Communication Instructions", "Asynchronous copy" and
// "Asynchronous Warpgroup Level Matrix Multiply-Accumulate Instructions" in the PTX manual.
#include "analysis/models/ptx_signals.h"

#include "analysis/limits.h"
#include "analysis/models/model.h"
#include "analysis/models/ptx.h"
#include "analysis/models/split_barriers.h"

#include <llvm/Support/SaveAndRestore.h>

namespace cudalint {
namespace {

/// Returns false unless it commits a group or waits for some.
bool trackGroups(const PtxCall &call, Step::Queue queue) {
  const bool commits = call.has("commit_group") || call.has("wait_all");
  const bool waits = call.has("wait_group") || call.has("wait_all");
  if (commits)
    commitGroup(call.machine, queue, call.place);
  if (waits)
    awaitGroups(call.machine, queue, call[0], call.place);
  return commits || waits;
}

bool bulkCopy(const PtxCall &call) {
  if (trackGroups(call, Step::Queue::BulkCopies) || call.has("prefetch"))
    return true;
  const bool signals = call.has("mbarrier::complete_tx::bytes");
  const bool isTile = call.has("tensor");
  const Term barrier = signals ? call[isTile ? 2 : 3] : nullptr;
  if (!call.has("global") || signals != (barrier != nullptr))
    return false;
  // A copy to several blocks is one of several that each of their barriers counts.
  const bool isSized = !isTile && !call.has("multicast::cluster");
  startBulkCopy(call.machine,
                {.target = isTile && !signals ? nullptr : call.address(0),
                 .source = isTile && signals ? nullptr : call.address(1),
                 .bytes = isSized ? call[2] : nullptr,
                 .barrier = barrier,
                 .countsBytes = signals},
                call.place);
  return true;
}

bool copy(const PtxCall &call) {
  Machine &machine = call.machine;
  if (call.has("bulk"))
    return bulkCopy(call);
  if (call.has("mbarrier")) {
    if (call[0])
      arriveAfterOwnCopies(machine, call[0], machine.terms.number(call.has("noinc") ? 1 : 0),
                           call.place);
    return call[0] != nullptr;
  }
  if (trackGroups(call, Step::Queue::Copies))
    return true;
  const Term bytes = call[2];
  if (!bytes || !(bytes->is(4) || bytes->is(8) || bytes->is(16)))
    return false;
  // A fourth operand says how much of the source is read.
  const bool readsAll = call.operands.size() == 3 || call[3] == bytes;
  copyAsync(machine, call.address(0), readsAll ? call.address(1) : nullptr,
            static_cast<uint64_t>(bytes->value), call.place);
  return true;
}

bool hasNamedBarriers(const KernelRun &run) {
  return llvm::any_of(run.steps, [](const Step &step) {
    return step.barrier && !step.barrier->has(OnAddress) && !step.isClusterWide;
  });
}

bool barrier(const PtxCall &call) {
  Machine &machine = call.machine;
  if (call.has("warp")) {
    machine.step(Step::Kind::Warp, call.place);
    return true;
  }
  if (call.has("cluster")) {
    (call.has("arrive") ? arriveWithGroup : awaitGroup)(machine, /*isCluster=*/true, call.place);
    return true;
  }
  // A reduction has its result ahead of the barrier's number, and its predicate last.
  const size_t first = call.has("red") ? 1 : 0;
  const Term id = call[first];
  const Term count =
      call.operands.size() == 1 + (2 * first) ? threadCount(machine) : call[first + 1];
  const bool waits = !call.has("arrive");
  if (!id || !count)
    return false;
  // Under a test of the thread, others may come to the same barrier from other places.
  if (waits && machine.terms.equal(count, threadCount(machine))->isTrue() &&
      !machine.when->has(OnThread) && !hasNamedBarriers(*machine.run)) {
    machine.step(Step::Kind::Barrier, call.place);
    return true;
  }
  setBarrierCount(machine, id, count, call.place);
  arriveAt(machine, id, machine.terms.number(1), nullptr, call.place);
  if (waits)
    awaitPhase(machine, id, nullptr, call.place);
  return true;
}

bool memoryBarrier(const PtxCall &call) {
  Machine &machine = call.machine;
  Terms &terms = machine.terms;
  const size_t first = call.awaitsPhase() || call.has("arrive") ? 1 : 0;
  const Term address = call[first];
  const Term number = call[first + 1];
  const bool lacksNumber = !number && call.operands.size() > first + 1;
  if (!address || (lacksNumber && !call.awaitsPhase()) ||
      (call.has("shared::cluster") && !onlyObjectOf(terms, address, machine.when)))
    return false;
  if (call.awaitsPhase())
    awaitPhase(machine, address,
               !call.has("parity") ? nullptr
               : number            ? number
                                   : machine.unknown(nullptr),
               call.place);
  else if (call.has("init") && number)
    setBarrierCount(machine, address, number, call.place);
  else if (call.has("expect_tx"))
    arriveAt(machine, address, terms.number(call.has("arrive") ? 1 : 0), number, call.place);
  else if (call.has("arrive"))
    arriveAt(machine, address, number ? number : terms.number(1), nullptr, call.place);
  else
    return call.has("inval");
  return true;
}

/// The lowest 14 bits of a matrix's descriptor say where it starts. Null if they are not known.
Term startOfMatrix(Terms &terms, Term descriptor) {
  llvm::SmallPtrSet<Term, 2> bases;
  forEachSubterm(descriptor, OnAddress, [&](Term part) {
    if (part->kind == Kind::Address)
      bases.insert(part);
  });
  if (bases.size() != 1 || (*bases.begin())->object->space != Space::Shared)
    return nullptr;
  // A descriptor counts bytes, and the size of an element that nothing declares is a guess.
  if (const Type *type = (*bases.begin())->object->type; type && type->isGuessed)
    return nullptr;
  const Term field =
      terms.bitwise(Kind::BitAnd, substitute(terms, descriptor, *bases.begin(), terms.number(0)),
                    terms.number(powerOfTwo(14) - 1));
  return terms.linear({*bases.begin(), field}, {1, leastBulkBytes}, 0);
}

/// Each warp of four reads all of the second matrix, but only its own rows of the first.
bool multiplyMatrices(const PtxCall &call) {
  constexpr Int warpsOfGroup = 4;
  Machine &machine = call.machine;
  Terms &terms = machine.terms;
  machine.step(Step::Kind::Warp, call.place);
  if (trackGroups(call, Step::Queue::Matrices) || !call.has("mma_async"))
    return true;
  machine.noteUnknown(Reason::InlinePtx, call.place);
  for (const size_t index : {1, 2}) {
    const Term start = call[index] ? startOfMatrix(terms, call[index]) : nullptr;
    if (!start)
      continue;
    const Term rank = terms.remainder(threadRank(machine),
                                      terms.number(lanesPerWarp * (index == 1 ? warpsOfGroup : 1)));
    const llvm::SaveAndRestore leader(machine.when,
                                      terms.both(machine.when, terms.equal(rank, terms.number(0))));
    for (Step &made :
         machine.access(start, bytesCell(leastBulkBytes, false), Step::Kind::Read, call.place)) {
      made.isBulk = made.isAsync = made.isUnsized = true;
      made.queue = Step::Queue::Matrices;
    }
  }
  return true;
}

/// The barrier gets an arrival once the thread's work in tensor memory is done.
bool commitTensorWork(const PtxCall &call) {
  if (!call.has("commit") || !call[0] || call.has("multicast::cluster"))
    return false;
  arriveAt(call.machine, call[0], call.machine.terms.number(1), nullptr, call.place);
  return true;
}

} // namespace

Term PtxCall::address(size_t index) const {
  return (*this)[index] ? (*this)[index] : machine.unknown(&pointerCell);
}

bool runPtxSignal(const PtxCall &call) {
  const llvm::StringRef name = call.name();
  if (name == "cp")
    return copy(call);
  if (name == "bar" || name == "barrier")
    return barrier(call);
  if (name == "mbarrier")
    return memoryBarrier(call);
  if (name == "wgmma")
    return multiplyMatrices(call);
  return name == "tcgen05" && commitTensorWork(call);
}

} // namespace cudalint
