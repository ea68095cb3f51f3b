// CUB, by the documentation of its block-wide collectives and of its device-wide algorithms.
#include "analysis/limits.h"
#include "analysis/models/model.h"
#include "model/variables.h"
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

bool isBuffer(const ModelCall &call, size_t index) {
  return index < call.function.parameters.size() && call.function.parameters[index]->isRawPointer();
}

void requireApart(ModelCall &call, size_t first, size_t second) {
  if (!isBuffer(call, first) || !isBuffer(call, second) || call[first] != call[second] ||
      call[first] == call.machine.memory.nullPointer())
    return;
  call.machine.require(call.place(),
                       {.holds = call.nothing(),
                        .breach = "'" + call.operands[second].place.spelling() +
                                  "' is both the input and the output, which CUB forbids here; the "
                                  "result is wrong for large inputs",
                        .advice = "give the output a buffer of its own"});
}

Term doubleBuffer(ModelCall &call) {
  requireApart(call, 1, 2);
  return nullptr;
}

void noteStream(ModelCall &call) {
  Transfer made{call.machine.event(call.place()), &call.function};
  made.stream = call.machine.memory.nullPointer();
  made.isAsync = made.isOperand = true;
  for (const auto [argument, operand] : llvm::zip(call.arguments, call.operands))
    if (operand.type->isPointer() && operand.type->element &&
        operand.type->element->name.ends_with("CUstream_st")) {
      made.stream = argument;
      made.streamPlace = operand.place;
    } else if (operand.type->isPointer() && operand.type->element &&
               llvm::StringRef(operand.type->element->name).contains("tream")) {
      return;
    }
  if (call.machine.isRecording())
    call.machine.trace.transfers.push_back(made);
}

/// The count that an algorithm's storage grows with. Null if the arguments do not show which it is.
Term countOfItems(const ModelCall &call) {
  const llvm::StringRef name = call.function.qualifiedName;
  llvm::SmallVector<Term, 4> integers;
  for (const auto [argument, operand] :
       llvm::drop_begin(llvm::zip(call.arguments, call.operands), 2))
    if (operand.type->isInteger())
      integers.push_back(unwrapped(argument));
  const bool isClear = name.contains("Sort") ? !integers.empty() : integers.size() == 1;
  return isClear && !name.contains("Segmented") ? integers.front() : nullptr;
}

void requireOwnSize(ModelCall &call, const Object &storage, Term bytes) {
  constexpr Int oneTile = 1024;
  Machine &machine = call.machine;
  const llvm::StringRef name = call.function.qualifiedName;
  const Function *sizedFor = machine.storageSizes.lookup(storage.size);
  if (!sizedFor || sizedFor->qualifiedName == name || mentions(machine.when, bytes))
    return;
  Requirement misfit{.holds = call.nothing(),
                     .breach = "the temporary storage has the size that '" + sizedFor->name +
                               "' asked for, ",
                     .cause = storage.origin,
                     .isHazard = true};
  if (machine.storageSizes.contains(bytes) && bytes != storage.size) {
    misfit.breach += "but this call is told that it has its own";
    misfit.advice = "allocate the larger of the two sizes";
  } else if (const Term count = countOfItems(call);
             name.contains("Sort") && isBuffer(call, 2) &&
             !(count && count->range.high <= oneTile) &&
             llvm::is_contained({"cub::DeviceScan", "cub::DeviceReduce"},
                                llvm::StringRef(sizedFor->qualifiedName).rsplit("::").first)) {
    // A sort keeps a copy of its keys there, and a scan or a reduction only a few bytes a tile.
    misfit.breach += "which is too little to sort many keys";
    misfit.advice = "ask this call for its size too, and allocate the larger";
  } else {
    return;
  }
  machine.require(call.place(), misfit);
}

/// Storage that is made only where there is none yet keeps the size of the first call's count.
void requireResized(ModelCall &call) {
  Machine &machine = call.machine;
  Terms &terms = call.terms();
  const auto ways = machine.targets(call[0]);
  const auto *made = llvm::find_if(ways, [&](const Target &way) {
    return way.object && machine.storageSizes.lookup(way.object->size) == &call.function;
  });
  const auto isTestedOldOne = [&](const Target &way) {
    return way.object && way.object->isOutside &&
           llvm::is_contained(terms.hostVariables(made->when)[0]->operands,
                              terms.address(way.object));
  };
  const Variable *holder = loadedVariable(call.operands[0]);
  const Term count = countOfItems(call);
  if (made == ways.end() || !count || (holder && holder->storage == Variable::Storage::Local) ||
      terms.hostVariables(made->when).size() != 1 || llvm::none_of(ways, isTestedOldOne) ||
      !llvm::is_contained(machine.trace.sources.arguments, count) ||
      !llvm::is_contained(llvm::map_range(made->object->size->operands, unwrapped), count))
    return;
  const auto holdsCountAgainstState = [&](const Fact &fact) {
    return mentions(fact.holds, count) && terms.hostVariables(fact.holds).size() > 1;
  };
  if (llvm::none_of(machine.trace.facts, holdsCountAgainstState))
    machine.require(call.place(),
                    {.holds = terms.compare(Kind::AtMost, count, 0),
                     .breach = "this call fails if the first had a smaller '" + count->name.str() +
                               "': its temporary storage is made only once",
                     .shown = {count, count},
                     .advice = "ask for the size in each call, and allocate anew when it has grown",
                     .cause = made->object->origin,
                     .isHazard = true});
}

/// `Algorithm(storage, bytes, ...)`. With no storage it only works out the bytes that it needs.
Term deviceWide(ModelCall &call) {
  Machine &machine = call.machine;
  Terms &terms = call.terms();
  const Function &function = call.function;
  if (machine.run || function.parameters.size() < 3 || !function.parameters[1]->type->isReference ||
      !function.returnType->isStatus)
    return nullptr;
  const Term bytes = machine.peek(call[1], &sizeCell);
  if (call[0] == machine.memory.nullPointer()) {
    const Term needed =
        machine.pure(function.qualifiedName, call.arguments.drop_front(2), &sizeCell);
    const auto isItsStorage = [&](const Allocation &made) {
      return made.stack == machine.stack && made.object->size == needed && !made.object->isReleased;
    };
    const bool isVariable = underConversions(call.operands[0]).op == Op::Load;
    if (bytes == needed && !machine.mode.isInSummaryIteration &&
        (isVariable || llvm::any_of(machine.trace.allocations, isItsStorage)))
      machine.require(
          call.place(),
          {.holds = call.nothing(),
           .breach =
               "the temporary storage is still null, so this call only works out its size again",
           .advice = "allocate that many bytes after the first call, and pass them to the second"});
    machine.storageSizes[needed] = &function;
    machine.poke(call[1], needed, &sizeCell);
    return call.nothing();
  }
  const llvm::StringRef name = function.qualifiedName;
  if (name.contains("RadixSort::Sort"))
    requireApart(call, 2, 3);
  if (name.contains("RadixSort::SortPairs"))
    requireApart(call, 4, 5);
  noteStream(call);
  requireResized(call);
  // The histograms of several channels take their tables on the host.
  for (size_t index = 2; index < function.parameters.size() && !name.contains("Multi"); ++index)
    if (const Object *operand =
            isBuffer(call, index) ? onlyObjectOf(terms, call[index], machine.when) : nullptr;
        operand && operand->space == Space::Host)
      touchOperand(call, index, call[index], nullptr, /*isWrite=*/false,
                   machine.unknown(&pointerCell));
  if (const Object *storage = onlyObjectOf(terms, call[0], machine.when);
      storage && storage->size) {
    requireOwnSize(call, *storage, bytes);
    // Of a workspace that has room for more, it touches only what it has asked for.
    const llvm::ArrayRef<Term> parts = summandsOf(bytes);
    const Term *asked =
        llvm::find_if(parts, [&](Term part) { return machine.storageSizes.contains(part); });
    touchOperand(call, 0, call[0], asked == parts.end() ? bytes : *asked, /*isWrite=*/true,
                 machine.unknown(&pointerCell));
  }
  return nullptr;
}

} // namespace

llvm::ArrayRef<Model> cubModels() {
  static const Model models[] = {
      {"cub::Block* cub::Warp*", 1, collective},
      {"cub::Shuffle*", 1, shuffled},
      {"cub::Uninitialized::Alias", 1, [](ModelCall &call) { return call[0]; }},
      {"cub::DoubleBuffer::DoubleBuffer", 3, doubleBuffer},
      {"cub::Device*", 3, deviceWide},
  };
  return models;
}

} // namespace cudalint
