// Streams, events, textures, arrays, plans and libraries' contexts. Each is an object of its own,
// even where its type is an integer.
#include "analysis/models/model.h"
#include "analysis/resources.h"

namespace cudalint {
namespace {

constexpr Int nonBlockingFlag = 1; // cudaStreamNonBlocking

Term destroyHandle(ModelCall &call) {
  if (!call.machine.run)
    call.machine.release(call[0], Allocator::Handle, call.function.name, call.place());
  return call.nothing();
}

} // namespace

Term createHandle(ModelCall &call) {
  Machine &machine = call.machine;
  Object *handle =
      machine.allocate(Space::Handle, Allocator::Handle, nullptr, call.place(), &call.function);
  // A library starts in the default stream and in its default mode.
  handle->fill = Object::Fill::Zero;
  if (llvm::StringRef(call.function.name).starts_with("cudaStream") && call.arguments.size() > 1)
    handle->isNonBlocking = call[1]->isConstant() && (call[1]->value & nonBlockingFlag) != 0;
  handle->name = llvm::StringRef(call.operands[0].place.spelling()).ltrim('&').str();
  const Term address = call.terms().address(handle);
  machine.write(call[0], address, call.pointee(0), call.operands[0].place);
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
