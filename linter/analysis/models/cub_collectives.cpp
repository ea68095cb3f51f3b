// CUB's block-wide and warp-wide collectives, by their documentation.
#include "analysis/limits.h"
#include "analysis/models/model.h"
#include <llvm/Support/SaveAndRestore.h>

namespace cudalint {
namespace {

/// The thread that stands for those that touch a collective's temporary storage.
enum class Who : uint8_t { First, Second, Last };

/// Bytes 0 and 1 stand for what the warps hand each other, 2 for what the lanes of one do, and 3
/// for the prefix of a scan.
void touchStorage(ModelCall &call, Step::Kind kind, Who who, Int offset, uint64_t bytes) {
  Machine &machine = call.machine;
  Terms &terms = call.terms();
  const Term storage = machine.peek(call[0], &pointerCell);
  const Object *object = onlyObjectOf(terms, storage, machine.when);
  if (!object || object->space != Space::Shared)
    return;
  const Term isThatThread =
      terms.equal(threadRank(machine), who == Who::Last ? terms.add(threadCount(machine), -1)
                                                        : terms.number(who == Who::First ? 0 : 1));
  // A single warp needs none.
  const llvm::SaveAndRestore only(
      machine.when,
      terms.all({machine.when, isThatThread,
                 terms.compare(Kind::AtLeast, threadCount(machine), lanesPerWarp + 1)}));
  for (Step &made :
       machine.access(terms.add(storage, offset), bytesCell(bytes, false), kind, call.place()))
    made.isCollective = true;
}

/// Only thread 0 gets the total. Each of the others gets something else.
Term reduced(ModelCall &call) {
  Machine &machine = call.machine;
  Terms &terms = call.terms();
  const auto ownValue = [&](const Type *type) {
    return machine.pure("partial", {threadRank(machine), terms.number(machine.memory.serial())},
                        type);
  };
  if (!call.function.result)
    return ownValue(call.function.returnType);
  const Term result = exchanged(call);
  for (const Type::Field &field : call.function.returnType->fields)
    if (!field.type->isAggregate())
      machine.poke(terms.add(call.arguments.back(), field.offset), ownValue(field.type),
                   field.type);
  return result;
}

void noteCollective(ModelCall &call, Collective made) {
  // The block's width, the algorithm, and then its other two extents.
  const std::vector<int64_t> &numbers = call.pointee(0)->numbers;
  made.block = {numbers.empty() ? 0 : numbers[0], numbers.size() > 2 ? numbers[2] : 1,
                numbers.size() > 3 ? numbers[3] : 1};
  static_cast<Event &>(made) = call.machine.event(call.place());
  if (call.machine.isRecording())
    call.machine.run->collectives.push_back(made);
}

/// The warps write their parts, meet at a barrier, and then the parts are read. Nothing follows
/// that read, so the storage needs a barrier before it is used again.
void exchangeInBlock(ModelCall &call, bool needsAllThreads = true) {
  touchStorage(call, Step::Kind::Write, Who::Last, 0, 1);
  call.machine.step(Step::Kind::Barrier, call.place())->isCollective = needsAllThreads;
  touchStorage(call, Step::Kind::Read, Who::First, 0, 2);
}

/// Each warp has its own part of the storage, and none waits for another.
void exchangeInWarps(ModelCall &call) {
  touchStorage(call, Step::Kind::Read, Who::First, 0, 1);
  touchStorage(call, Step::Kind::Write, Who::Last, 1, 1);
  touchStorage(call, Step::Kind::Write, Who::First, 2, 2);
  call.machine.step(Step::Kind::Warp, call.place());
  touchStorage(call, Step::Kind::Read, Who::Second, 2, 1);
}

/// For the collectives that only move their items among the threads.
void orderThreadsOf(ModelCall &call, llvm::StringRef collective) {
  const bool isExchange = collective == "BlockExchange";
  // These begin each round with a barrier.
  if (collective == "BlockMergeSort" ||
      (isExchange && llvm::StringRef(call.pointee(0)->name).contains("true")))
    call.machine.step(Step::Kind::Barrier, call.place())->isCollective = true;
  else if (isExchange && llvm::StringRef(call.function.name).contains("Warp"))
    exchangeInWarps(call);
  else if (isExchange || llvm::is_contained({"BlockDiscontinuity", "BlockAdjacentDifference",
                                             "BlockShuffle", "BlockRadixSort"},
                                            collective))
    exchangeInBlock(call);
  else
    call.machine.step(collective.starts_with("Warp") ? Step::Kind::Warp : Step::Kind::Unresolved,
                      call.place());
}

/// `Load(source, items, ...)` or `Store(target, items, ...)`
Term moveTile(ModelCall &call) {
  Machine &machine = call.machine;
  const llvm::StringRef type = call.pointee(0)->name;
  if (type.contains("TIMESLICED"))
    machine.step(Step::Kind::Barrier, call.place());
  else if (type.contains("WARP_TRANSPOSE"))
    exchangeInWarps(call);
  else if (type.contains("TRANSPOSE"))
    exchangeInBlock(call);
  machine.noteUnknown(Reason::UnmodelledCode, call.place());
  if (call.arguments.size() < 3)
    return orderThreadsUnseen(call);
  if (call.function.name == "Load")
    machine.havoc(call[2], nullptr);
  else
    machine.expose(call[1], call.function.parameters[1]->type, call.place());
  return call.nothing();
}

/// Whether the last argument of a scan is a functor that gives it a prefix, and not its total.
bool takesPrefixCallback(const Function &scan) {
  const size_t operands = scan.parameters.size() - 1;
  if (operands < (scan.name.ends_with("Sum") ? 3 : 4))
    return false;
  const Type *item = scan.parameters[1]->type;
  while (item->element && item->kind != Type::Kind::Record)
    item = item->element;
  const Type *last = scan.parameters.back()->type;
  const Type *before = scan.parameters[operands - 1]->type;
  // With an initial value, it is the operator that comes last.
  return last->isReference && last->element && last->element->kind == Type::Kind::Record &&
         last->element != item &&
         (scan.name.ends_with("Sum") || (before != item && before->element != item));
}

Term collective(ModelCall &call) {
  Machine &machine = call.machine;
  const Function &function = call.function;
  if (!machine.run)
    return nullptr;
  if (function.isConstructor)
    machine.poke(call[0], call.arguments.size() > 1 ? call[1] : machine.memory.nullPointer(),
                 &pointerCell);
  if (function.isConstructor || function.isDestructor)
    return call.nothing();
  const llvm::StringRef name = function.qualifiedName;
  const bool reduces = name.starts_with("cub::BlockReduce::");
  const bool scans = name.starts_with("cub::BlockScan::");
  // A count of the threads that hold a value lets the others leave early.
  const bool takesCount = reduces && function.parameters.size() > (function.name == "Sum" ? 2 : 3);
  if (reduces || scans) {
    exchangeInBlock(call, !takesCount);
    // The prefix is handed round at a second barrier.
    if (!reduces && takesPrefixCallback(function)) {
      touchStorage(call, Step::Kind::Write, Who::First, 3, 1);
      machine.step(Step::Kind::Barrier, call.place());
      touchStorage(call, Step::Kind::Read, Who::Last, 3, 1);
    }
  } else if (name.starts_with("cub::BlockLoad::") || name.starts_with("cub::BlockStore::")) {
    return moveTile(call);
  } else {
    orderThreadsOf(call, name.split("::").second.split("::").first);
    machine.noteUnknown(Reason::UnmodelledCode, call.place());
  }
  for (size_t index = 1; index < std::min(call.arguments.size(), function.parameters.size());
       ++index)
    machine.expose(call[index], function.parameters[index]->type, call.place());
  const Term result = reduces ? reduced(call) : exchanged(call);
  if (reduces)
    noteCollective(call, {{}, "BlockReduce", {}, !takesCount, function.result ? nullptr : result});
  else if (scans)
    noteCollective(call, {{}, "BlockScan"});
  return result;
}

Term shuffled(ModelCall &call) {
  call.machine.step(Step::Kind::Warp, call.place());
  return exchanged(call);
}

} // namespace

llvm::ArrayRef<Model> cubCollectiveModels() {
  static const Model models[] = {
      {"cub::Block* cub::Warp*", 1, collective},
      {"cub::Shuffle*", 1, shuffled},
      {"cub::Uninitialized::Alias", 1, [](ModelCall &call) { return call[0]; }},
  };
  return models;
}

} // namespace cudalint
