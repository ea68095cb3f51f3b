// The runtime API's memory: allocation and release.
#include "analysis/models/model.h"

#include "analysis/models/small_values.h"
#include "model/walk.h"

#include <llvm/ADT/StringMap.h>

namespace cudalint {
namespace {

/// Current GPUs round a row up to this many bytes.
constexpr Int pitchUnit = 512;
Term allocate(ModelCall &call, Space space, Term bytes) {
  const Allocator allocator = space == Space::Pinned ? Allocator::CudaHost : Allocator::CudaDevice;
  call.allocated = call.terms().address(
      call.machine.allocate(space, allocator, bytes, call.place(), &call.function));
  call.machine.write(call[0], call.allocated, &pointerCell,
                     underConversions(call.operands[0]).place);
  return call.nothing();
}

/// The memory is there only once the stream has got this far.
Term allocateInStream(ModelCall &call, Space space) {
  allocate(call, space, call.number(1));
  call.use(call.allocated, {.by = Use::By::QueuedAllocation,
                            .length = call.number(1),
                            .stream = call.arguments.back(),
                            .pointer = call.operands[0].place});
  return call.nothing();
}

Term pitchFor(Terms &terms, Term width) {
  const Term unit = terms.number(pitchUnit);
  return terms.multiply(terms.divide(terms.add(width, pitchUnit - 1), unit), unit);
}

Term allocatePitched(ModelCall &call) {
  Terms &terms = call.terms();
  const Term pitch = pitchFor(terms, call.number(2));
  call.machine.write(call[1], pitch, &sizeCell, call.operands[1].place);
  return allocate(call, Space::Device, terms.multiply(pitch, call.number(3)));
}

/// A `cudaPitchedPtr` is a pointer, its pitch and two extents; a `cudaExtent` is three sizes.
Term allocateVolume(ModelCall &call) {
  Machine &machine = call.machine;
  Terms &terms = call.terms();
  const auto extent = [&](Int axis) {
    return machine.peek(terms.add(call[1], 8 * axis), &sizeCell);
  };
  const Term pitch = pitchFor(terms, extent(0));
  for (const auto [index, value] : llvm::enumerate(std::array{pitch, extent(0), extent(1)}))
    machine.poke(terms.add(call[0], Int{8} * (index + 1)), value, &sizeCell);
  allocate(call, Space::Device, terms.multiply(pitch, terms.multiply(extent(1), extent(2))));
  call.allocated->object->name =
      llvm::StringRef(call.operands[0].place.spelling()).ltrim('&').str() + ".ptr";
  return call.nothing();
}

Term release(ModelCall &call) {
  const bool isQueued = call.arguments.size() > 1;
  const Node &argument = underConversions(call.operands[0]);
  // The memory may be handed out again as soon as the stream gets this far.
  if (const Object *object = onlyObjectOf(call.terms(), call[0], call.machine.when);
      isQueued && object)
    call.use(call[0], {.by = Use::By::QueuedFree,
                       .length = object->size,
                       .isWrite = true,
                       .stream = call[1],
                       .pointer = argument.place});
  call.machine.release(
      call[0], call.function.name == "cudaFreeHost" ? Allocator::CudaHost : Allocator::CudaDevice,
      call.function.name, call.place(), argument.op == Op::Load ? &argument[0] : nullptr);
  // Given a null pointer, it does nothing at all.
  const Object *freed = onlyObjectOf(call.terms(), call[0], call.machine.when);
  call.waits = !isQueued && !call[0]->is(0) && !(freed && freed->space == Space::Null);
  if (call.waits)
    call.machine.sync(Sync::Kind::Device, call.place());
  return call.nothing();
}

Term registerHost(ModelCall &call) {
  for (const Target &target : call.machine.targets(call[0]))
    if (target.object)
      target.object->isRegistered = target.object->wasRegistered = true;
  return call.nothing();
}

Term unregisterHost(ModelCall &call) {
  Machine &machine = call.machine;
  // It waits for the work that uses the memory.
  machine.sync(Sync::Kind::Unseen, call.place());
  // After a branch that only may have done it, the memory still counts as pinned.
  Object *object = onlyObjectOf(call.terms(), call[0], machine.when);
  const auto isAsSure = [&](const Status &status) {
    return status.function->name != "cudaHostRegister" || status.when == machine.when;
  };
  if (object && machine.isRecording() && call[0]->kind == Kind::Address &&
      llvm::all_of(machine.trace.statuses, isAsSure))
    object->isRegistered = false;
  return call.nothing();
}

/// The `cudaMemoryType`, where it is known.
std::optional<Int> memoryTypeOf(const Object &object) {
  switch (object.space) {
  case Space::Host:
    return object.isRegistered ? 1 : 0;
  case Space::Pinned:
    return 1;
  case Space::Device:
    return 2;
  case Space::Managed:
    return 3;
  default:
    return std::nullopt;
  }
}

Term pointerAttributes(ModelCall &call) {
  Machine &machine = call.machine;
  Terms &terms = call.terms();
  machine.havoc(call[0], nullptr);
  const Object *object = onlyObjectOf(terms, call[1], machine.when);
  if (const std::optional<Int> type = object ? memoryTypeOf(*object) : std::nullopt)
    for (const Type::Field &field : call.pointee(0)->fields)
      if (field.name == "type")
        machine.poke(terms.add(call[0], field.offset), terms.number(*type), field.type);
  return call.nothing();
}

} // namespace

llvm::ArrayRef<Model> cudaMemoryModels() {
  static const Model models[] = {
      // A pool may lie on the host.
      {"cudaMallocFromPoolAsync", 4,
       [](ModelCall &call) { return allocateInStream(call, Space::Unknown); }},
      {"cudaMallocAsync", 3, [](ModelCall &call) { return allocateInStream(call, Space::Device); }},
      {"cudaMalloc", 2,
       [](ModelCall &call) { return allocate(call, Space::Device, call.number(1)); }},
      {"cudaMallocManaged", 2,
       [](ModelCall &call) { return allocate(call, Space::Managed, call.number(1)); }},
      {"cudaMallocHost cudaHostAlloc", 2,
       [](ModelCall &call) { return allocate(call, Space::Pinned, call.number(1)); }},
      {"cudaMallocPitch", 4, allocatePitched},
      {"cudaMalloc3D", 2, allocateVolume},
      {"cudaFree cudaFreeHost cudaFreeAsync", 1, release},
      {"cudaHostRegister", 1, registerHost},
      {"cudaHostUnregister", 1, unregisterHost},
      {"cudaMemPrefetchAsync cudaMemAdvise cudaStreamAttachMemAsync", 1,
       [](ModelCall &call) { return call.nothing(); }},
      {"cudaPointerGetAttributes", 2, pointerAttributes},
      {"cudaHostGetDevicePointer", 2,
       [](ModelCall &call) {
         call.machine.write(call[0], call[1], &pointerCell, call.operands[0].place);
         return call.nothing();
       }},
  };
  return models;
}

} // namespace cudalint
