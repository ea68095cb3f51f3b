// Streams, events, textures, arrays, plans and libraries' contexts. Each is an object of its own,
// even where its type is an integer.
#include "analysis/models/model.h"
#include "analysis/resources.h"

namespace cudalint {
namespace {

constexpr Int nonBlockingFlag = 1; // cudaStreamNonBlocking
constexpr Int untimedFlag = 2;     // cudaEventDisableTiming

Term destroyHandle(ModelCall &call) {
  if (!call.machine.run)
    call.machine.release(call[0], Allocator::Handle, call.function.name, call.place());
  return call.nothing();
}

} // namespace

Term createHandleAt(ModelCall &call, size_t index) {
  Machine &machine = call.machine;
  Object *handle =
      machine.allocate(Space::Handle, Allocator::Handle, nullptr, call.place(), &call.function);
  // A library starts in the default stream and in its default mode.
  handle->fill = Object::Fill::Zero;
  handle->name = llvm::StringRef(call.operands[index].place.spelling()).ltrim('&').str();
  const Term address = call.terms().address(handle);
  machine.write(call[index], address, call.pointee(index), call.operands[index].place);
  return address;
}

Term createHandle(ModelCall &call) {
  Machine &machine = call.machine;
  const Term address = createHandleAt(call, 0);
  const Int flags = call.arguments.size() > 1 ? call[1]->constant().value_or(0) : 0;
  const llvm::StringRef name = call.function.name;
  address->object->isNonBlocking = name.starts_with("cudaStream") && (flags & nonBlockingFlag) != 0;
  address->object->isUntimed = name.starts_with("cudaEvent") && (flags & untimedFlag) != 0;
  // A texture's description names memory that kernels then read through it.
  for (size_t index = 1; index < call.arguments.size(); ++index)
    if (call.operands[index].type->isPointer())
      machine.expose(call[index], call.operands[index].type, call.place(), Use::By::Library);
  return address;
}

Handler handleModelOf(llvm::StringRef name) {
  if (const std::optional<Resource> made = resourceMadeBy(name))
    return made->allocator == Allocator::Handle ? createHandle : nullptr;
  return destroysHandle(name) ? destroyHandle : nullptr;
}

} // namespace cudalint
