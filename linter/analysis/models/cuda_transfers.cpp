// The runtime API's copies and fills, and the symbols and arrays that they can reach.
#include "analysis/models/model.h"

#include "analysis/models/small_values.h"
#include "model/walk.h"

namespace cudalint {
namespace {

// Of `cudaMemcpyKind`.
constexpr Int hostToDevice = 1;
constexpr Int deviceToHost = 2;
constexpr Int deviceToDevice = 3;

/// The device's address of a variable that the host names. Anything else is unknown.
Term symbolAddress(ModelCall &call, size_t index) {
  const Object *standIn = onlyObjectOf(call.terms(), call[index], call.machine.when);
  if (standIn && standIn->space == Space::Managed)
    return call[index];
  return standIn && standIn->symbol ? call.terms().address(standIn->symbol)
                                    : call.machine.unknown(&pointerCell);
}

bool isAsync(const ModelCall &call) {
  return llvm::StringRef(call.function.name).ends_with("Async");
}

Space spaceAt(ModelCall &call, Term pointer) {
  const Object *object = onlyObjectOf(call.terms(), pointer, call.machine.when);
  return !object ? Space::Unknown : object->isRegistered ? Space::Pinned : object->space;
}

/// Whether the host may wait for a transfer, by the runtime's "API synchronization behavior".
bool waitsFor(ModelCall &call, const Transfer &made) {
  const Space target = spaceAt(call, made.target.pointer);
  // The direction says where a caller's buffer is.
  if (made.isAsync && target == Space::Unknown && made.direction &&
      (made.direction->is(hostToDevice) || made.direction->is(deviceToDevice)))
    return false;
  if (const Object *buffer = onlyObjectOf(call.terms(), made.target.pointer, call.machine.when);
      made.isAsync && buffer && buffer->mayBePinned)
    return false;
  if (!made.source.pointer)
    return !made.isAsync && target != Space::Device;
  const Space source = spaceAt(call, made.source.pointer);
  if (!made.isAsync)
    return source != Space::Device || target != Space::Device;
  return target == Space::Unknown || target == Space::Host ||
         (target == Space::Pinned && (source == Space::Pinned || source == Space::Host));
}

/// A function that copies its caller's buffer asynchronously expects that to be pinned.
void noteCallersBuffer(ModelCall &call, const Transfer &copy) {
  const Trace &trace = call.machine.trace;
  if (!copy.isAsync || !copy.direction || trace.hasHiddenCallers ||
      !(copy.direction->is(hostToDevice) || copy.direction->is(deviceToHost)))
    return;
  Object *buffer = onlyObjectOf(
      call.terms(), (copy.direction->is(deviceToHost) ? copy.target : copy.source).pointer,
      call.machine.when);
  // Few callers pin a context.
  for (const auto [parameter, argument] :
       llvm::zip(trace.entry->parameters, trace.sources.arguments))
    if (buffer && pointee(argument) == buffer && parameter->isRawPointer() &&
        parameter->name != "this" && parameter->type->element->size <= largestValue)
      buffer->mayBePinned = true;
}

/// What a kernel has counted with an atomic, the data decides.
void noteLoadedCount(Machine &machine, const Transfer &copy) {
  const Object *variable = pointee(copy.target.pointer);
  const Object *counter = pointee(copy.source.pointer);
  if (!variable || !counter || !variable->variable || !variable->type->isInteger() ||
      !copy.bytes->is(variable->type->size) || machine.trace.launches.empty())
    return;
  const KernelRun *run = machine.trace.launches.back().run;
  if (run && llvm::any_of(run->steps, [&](const Step &step) {
        return step.object == counter && step.kind == Step::Kind::Atomic && step.when->has(OnData);
      }))
    machine.trace.loadedCounts.push_back(machine.peek(copy.target.pointer, variable->type));
}

Term transfer(ModelCall &call, Transfer made) {
  Machine &machine = call.machine;
  if (machine.run)
    return nullptr;
  made.function = &call.function;
  made.isAsync = isAsync(call);
  made.stream = made.isAsync ? call.arguments.back() : machine.memory.nullPointer();
  made.streamPlace = made.isAsync ? call.operands.back().place : Place();
  static_cast<Event &>(made) = machine.event(call.place());
  if (machine.isRecording())
    machine.trace.transfers.push_back(made);
  noteCallersBuffer(call, made);
  // From pageable memory it waits for the work before it, and returns once the data is staged.
  const bool isStaged = !made.isAsync && made.source.pointer &&
                        spaceAt(call, made.source.pointer) == Space::Host &&
                        spaceAt(call, made.target.pointer) == Space::Device;
  if (isStaged)
    machine.sync(Sync::Kind::Stream, call.place(), made.stream);
  for (const Transfer::End *end : {&made.source, &made.target})
    if (end->pointer) {
      const Object *object = onlyObjectOf(call.terms(), end->pointer, machine.when);
      if (object && object->allocator == Allocator::Handle)
        machine.require(call.place(),
                        {.holds = call.nothing(),
                         .breach = "'" + object->name +
                                   "' is a CUDA array or another handle, and no address of memory",
                         .advice = "copy with 'cudaMemcpy2DToArray' or 'cudaMemcpy2DFromArray'",
                         .cause = object->origin});
      call.use(end->pointer, {.by = Use::By::Transfer,
                              .length = end->length,
                              .isWrite = end == &made.target,
                              .stream = made.stream,
                              .pointer = end->argument->place,
                              .isStaged = isStaged});
    }
  if (made.source.pointer && made.bytes) {
    // A copy of a whole object needs no test of its length when it is read.
    const Object *target = onlyObjectOf(call.terms(), made.target.pointer, machine.when);
    const bool isWhole =
        target && target->size == made.bytes && made.target.pointer->kind == Kind::Address;
    machine.copyContents(made.target.pointer, made.source.pointer, isWhole ? nullptr : made.bytes);
    noteLoadedCount(machine, made);
  } else {
    machine.havoc(made.target.pointer, made.bytes);
  }
  call.waits = waitsFor(call, made);
  if (call.waits && !isStaged)
    machine.sync(Sync::Kind::Stream, call.place(), made.stream);
  return call.nothing();
}

Term copyBetween(ModelCall &call, Term target, Term source, Term direction) {
  const Term bytes = call.number(2);
  return transfer(call, {.target = {target, bytes, &call.operands[0]},
                         .source = {source, bytes, &call.operands[1]},
                         .bytes = bytes,
                         .bytesArgument = &call.operands[2],
                         .direction = direction});
}

Term copySymbol(ModelCall &call) {
  const bool isToSymbol = llvm::StringRef(call.function.name).contains("To");
  const Term symbol = call.terms().add(symbolAddress(call, isToSymbol ? 0 : 1), call.number(3));
  return copyBetween(call, isToSymbol ? symbol : call[0], isToSymbol ? call[1] : symbol, call[4]);
}

/// `cudaMemcpyPeer(target, its device, source, its device, bytes)`
Term copyToPeer(ModelCall &call) {
  const Term bytes = call.number(4);
  transfer(call, {.target = {call[0], bytes, &call.operands[0]},
                  .source = {call[2], bytes, &call.operands[2]},
                  .bytes = bytes,
                  .bytesArgument = &call.operands[4]});
  // Each device has a default stream of its own, and the blocking form is in order with both.
  if (!isAsync(call))
    call.machine.sync(Sync::Kind::Unseen, call.place());
  return call.nothing();
}

Term span(ModelCall &call, size_t pitch, size_t width) {
  Terms &terms = call.terms();
  call.machine.require(
      call.place(),
      {.holds = terms.either(terms.atMost(call.number(width), call.number(pitch)),
                             terms.compare(Kind::AtMost, call.number(width + 1), 1)),
       .breach =
           "a row is {0} bytes wide, which is more than the pitch of {1}; the call is refused",
       .shown = {call.number(width), call.number(pitch)},
       .advice = "pass the pitch in bytes, as the width is"});
  return terms.add(terms.multiply(call.number(pitch), terms.add(call.number(width + 1), -1)),
                   call.number(width));
}

Term copyRows(ModelCall &call) {
  return transfer(call, {.target = {call[0], span(call, 1, 4), &call.operands[0]},
                         .source = {call[2], span(call, 3, 4), &call.operands[2]},
                         .direction = call[6]});
}

/// From a `cudaPitchedPtr`, as far as a box of `extent` reaches that starts at `position`.
Transfer::End endOfBox(ModelCall &call, Term pitched, Term position, Term extent) {
  Terms &terms = call.terms();
  const auto part = [&](Term record, Int index) {
    return record ? call.machine.peek(terms.add(record, 8 * index), &sizeCell) : call.nothing();
  };
  const auto last = [&](Int axis) {
    return terms.linear({part(position, axis), part(extent, axis)}, {1, 1}, -1);
  };
  const Term row = terms.add(terms.multiply(last(2), part(pitched, 3)), last(1));
  return {call.machine.peek(pitched, &pointerCell),
          terms.linear({terms.multiply(row, part(pitched, 1)), last(0)}, {1, 1}, 1),
          &call.operands[0]};
}

/// A CUDA array keeps its width, in elements.
Term allocateArray(ModelCall &call) {
  const Term width = call.machine.peek(call[2], &sizeCell);
  const Term array = createHandle(call);
  call.machine.poke(array, width, &sizeCell);
  return array;
}

void requireWithinArray(ModelCall &call, Term array, Term extent) {
  const Object *handle = pointee(array);
  const Term width =
      handle && handle->space == Space::Handle ? call.machine.peek(array, &sizeCell) : nullptr;
  if (!width || width->is(0))
    return;
  const Term copied = call.machine.peek(extent, &sizeCell);
  call.machine.require(call.place(),
                       {.holds = call.terms().atMost(copied, width),
                        .breach = "the extent is {0} wide, but the array only {1}; the call is "
                                  "refused",
                        .shown = {copied, width},
                        .advice = "with a CUDA array at either end, count its elements, not bytes",
                        .cause = handle->origin});
}

/// With a CUDA array at either end, the extent counts its elements, and no more is known.
Term copyBox(ModelCall &call) {
  llvm::StringMap<Term> members;
  for (const Type::Field &field : call.pointee(0)->fields)
    members[field.name] = call.terms().add(call[0], field.offset);
  for (const char *array : {"srcArray", "dstArray"})
    if (const Term held =
            members.contains(array) ? call.machine.peek(members[array], &pointerCell) : nullptr;
        !held || !(held->is(0) || held == call.machine.memory.nullPointer())) {
      requireWithinArray(call, held, members["extent"]);
      return nullptr;
    }
  return transfer(
      call, {.target = endOfBox(call, members["dstPtr"], members["dstPos"], members["extent"]),
             .source = endOfBox(call, members["srcPtr"], members["srcPos"], members["extent"]),
             .direction = call.machine.peek(members["kind"], &extentCell)});
}

Term fillBox(ModelCall &call) {
  return transfer(call, {.target = endOfBox(call, call[0], nullptr, call[2]),
                         .fill = call.number(1),
                         .fillArgument = &call.operands[1]});
}

Term fill(ModelCall &call) {
  return transfer(call, {.target = {call[0], call.number(2), &call.operands[0]},
                         .bytes = call.number(2),
                         .bytesArgument = &call.operands[2],
                         .fill = call.number(1),
                         .fillArgument = &call.operands[1]});
}

Term fillRows(ModelCall &call) {
  return transfer(call, {.target = {call[0], span(call, 1, 3), &call.operands[0]},
                         .fill = call.number(2),
                         .fillArgument = &call.operands[2]});
}

} // namespace

llvm::ArrayRef<Model> cudaTransferModels() {
  static const Model models[] = {
      {"cudaMalloc3DArray", 3, allocateArray},
      {"cudaGetSymbolAddress", 2,
       [](ModelCall &call) {
         call.machine.write(call[0], symbolAddress(call, 1), &pointerCell, call.operands[0].place);
         return call.nothing();
       }},
      {"cudaMemcpy cudaMemcpyAsync", 4,
       [](ModelCall &call) { return copyBetween(call, call[0], call[1], call[3]); }},
      {"cudaMemcpyToSymbol cudaMemcpyToSymbolAsync cudaMemcpyFromSymbol cudaMemcpyFromSymbolAsync",
       5, copySymbol},
      {"cudaMemcpy2D cudaMemcpy2DAsync", 7, copyRows},
      {"cudaMemcpyPeer cudaMemcpyPeerAsync", 5, copyToPeer},
      {"cudaMemcpy3D cudaMemcpy3DAsync", 1, copyBox},
      {"cudaMemset cudaMemsetAsync", 3, fill},
      {"cudaMemset3D cudaMemset3DAsync", 3, fillBox},
      {"cudaMemset2D cudaMemset2DAsync", 5, fillRows},
  };
  return models;
}

} // namespace cudalint
