// CUB's device-wide algorithms, by their documentation.
#include "analysis/models/model.h"
#include "model/variables.h"

#include <llvm/ADT/StringSwitch.h>

namespace cudalint {
namespace {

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

/// Records the stream that the call's work goes to, and returns it. Null if it is not known.
Term noteStream(ModelCall &call) {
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
      return nullptr;
    }
  if (call.machine.isRecording())
    call.machine.trace.transfers.push_back(made);
  return made.stream;
}

/// A letter for each argument after the storage's two. `n` is the count; `r` is read and `w`
/// written for that many items, `1` for one; `i` is read and `o` written for some; `-` is a value.
llvm::StringRef layoutOf(llvm::StringRef algorithm) {
  algorithm.consume_front("cub::Device");
  algorithm.consume_back("Descending");
  return llvm::StringSwitch<llvm::StringRef>(algorithm)
      .Cases({"Reduce::Sum", "Reduce::Min", "Reduce::Max", "Reduce::Reduce"}, "r1n")
      .Case("Reduce::ReduceByKey", "roro1-n")
      .Cases({"SegmentedReduce::Sum", "SegmentedReduce::Min", "SegmentedReduce::Max",
              "SegmentedReduce::Reduce"},
             "iwnrr")
      .Cases({"Scan::InclusiveSum", "Scan::ExclusiveSum", "RadixSort::SortKeys"}, "rwn")
      .Case("Scan::InclusiveScan", "rw-n")
      .Case("Scan::ExclusiveScan", "rw--n")
      .Case("RadixSort::SortPairs", "rwrwn")
      .Case("Select::Flagged", "iro1n")
      .Cases({"Select::If", "Select::Unique"}, "ro1n")
      .Case("Partition::Flagged", "rrw1n")
      .Case("RunLengthEncode::Encode", "roo1n")
      .Default("");
}

/// Returns whether that is all that the call touches, as it is not with an iterator or a functor
/// that holds something.
bool touchOperands(ModelCall &call, Term stream) {
  constexpr size_t first = 2;
  Terms &terms = call.terms();
  const llvm::StringRef layout = layoutOf(call.function.qualifiedName);
  const auto operands = call.operands.drop_front(first);
  // The overloads that work in place, or on a `DoubleBuffer`, have their count earlier.
  const auto fits = [](char letter, const Node &operand) {
    return letter == '-' || (letter == 'n') == operand.type->isInteger();
  };
  if (layout.empty() || operands.size() < layout.size() ||
      !llvm::all_of_zip(layout, operands.take_front(layout.size()), fits))
    return false;
  const Term count = call.number(first + layout.find('n'));
  for (const bool isWrite : {false, true})
    for (const auto [place, letter] : llvm::enumerate(layout)) {
      const size_t index = first + place;
      if (!isBuffer(call, index) || !llvm::StringRef(isWrite ? "w1o" : "ri").contains(letter))
        continue;
      const Int item = call.pointee(index)->size;
      const Term bytes = item == 0 || letter == 'i' || letter == 'o' ? nullptr
                         : letter == '1'                             ? terms.number(item)
                                                                     : terms.scale(count, item);
      touchOperand(call, index, call[index], bytes, isWrite, stream);
    }
  return llvm::all_of(llvm::drop_begin(call.function.parameters, first), [](const Variable *each) {
    return each->isRawPointer() || !each->type->element ||
           (each->type->element->fields.empty() && each->type->element->size == 1);
  });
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
  const Term known = noteStream(call);
  const Term stream = known ? known : machine.unknown(&pointerCell);
  requireResized(call);
  const bool isWhole = touchOperands(call, stream);
  // The histograms of several channels take their tables on the host.
  for (size_t index = 2; index < function.parameters.size() && !name.contains("Multi"); ++index)
    if (const Object *operand =
            isBuffer(call, index) ? onlyObjectOf(terms, call[index], machine.when) : nullptr;
        operand && operand->space == Space::Host)
      touchOperand(call, index, call[index], nullptr, /*isWrite=*/false, stream);
  if (const Object *storage = onlyObjectOf(terms, call[0], machine.when);
      storage && storage->size) {
    requireOwnSize(call, *storage, bytes);
    // Of a workspace that has room for more, it touches only what it has asked for.
    const llvm::ArrayRef<Term> parts = summandsOf(bytes);
    const Term *asked =
        llvm::find_if(parts, [&](Term part) { return machine.storageSizes.contains(part); });
    touchOperand(call, 0, call[0], asked == parts.end() ? bytes : *asked, /*isWrite=*/true, stream);
  } else if (isWhole) {
    touchOperand(call, 0, call[0], nullptr, /*isWrite=*/true, stream);
  }
  return isWhole ? call.nothing() : nullptr;
}

} // namespace

llvm::ArrayRef<Model> cubAlgorithmModels() {
  static const Model models[] = {
      {"cub::DoubleBuffer::DoubleBuffer", 3, doubleBuffer},
      {"cub::Device*", 3, deviceWide},
  };
  return models;
}

} // namespace cudalint
