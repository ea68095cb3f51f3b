// Pools behind an interface, after "Memory resources" in RMM's user guide: `allocate(bytes,
// stream)` and `deallocate(pointer, bytes, stream)`. Which memory such a pool hands out is not
// known.
#include "analysis/models/model.h"
#include "analysis/trace/events.h"
#include "model/words.h"

namespace cudalint {
namespace {

bool takesStream(const Function &method) {
  return method.parameters.size() > 2 &&
         llvm::any_of(method.parameters, [](const Variable *parameter) {
           const Type *type =
               parameter->type->isPointer() ? parameter->type->element : parameter->type;
           return type &&
                  (type->name.ends_with("CUstream_st") || type->name.ends_with("stream_view"));
         });
}

bool isVoidPointer(const Type *type) {
  return type->isPointer() && type->element && type->element->kind == Type::Kind::Void;
}

Term giveBack(ModelCall &call) {
  Machine &machine = call.machine;
  const Object *buffer = onlyObjectOf(call.terms(), call[0], machine.when);
  if (buffer && buffer->allocator == Allocator::Container)
    machine.release(call[0], Allocator::Container, "the end of its container", call.place());
  return call.nothing();
}

/// To ask a handle for its stream is as good as to be handed that.
Term noteStream(ModelCall &call) {
  Machine &machine = call.machine;
  if (machine.isRecording() && !isDefaultStream(call[0])) {
    HandedStream handed{machine.event(call.place())};
    handed.name = handed.place.spelling();
    handToUsersCode(machine, handed);
  }
  return call[0];
}

} // namespace

std::optional<size_t> bytesParameterOf(const Function &function) {
  const size_t first = function.isMethod ? 1 : 0;
  const auto words = wordsOf(function.name);
  // Another number may be the size of an element, and a word after the verb may be the unit.
  const auto isNumber = [](const Variable *parameter) {
    const llvm::StringRef name = parameter->name;
    return parameter->type->isInteger() && !parameter->type->isEnum &&
           !name.contains_insensitive("device") && !name.contains_insensitive("align");
  };
  if (!words.empty() &&
      llvm::is_contained({"alloc", "allocate", "malloc"}, llvm::StringRef(words.back())) &&
      first < function.parameters.size() && function.parameters[first]->type->isWideInteger() &&
      llvm::none_of(llvm::drop_begin(function.parameters, first + 1), isNumber))
    return first;
  return std::nullopt;
}

Term callPool(Machine &machine, const Node &call, llvm::ArrayRef<Term> arguments) {
  const Function &method = *call.function;
  // With no stream it may be an arena, which gives everything back at once.
  if (machine.run || !method.isMethod || arguments.size() < 3 || !takesStream(method))
    return nullptr;
  const Type *first = method.parameters[1]->type;
  if (method.name == "allocate" && isVoidPointer(method.returnType) && bytesParameterOf(method))
    return machine.terms.address(machine.allocate(
        Space::Unknown, Allocator::CudaDevice, machine.observe(arguments[1], first), call.place));
  if (method.name != "deallocate" || !isVoidPointer(first))
    return nullptr;
  const Object *buffer = onlyObjectOf(machine.terms, arguments[1], machine.when);
  machine.release(arguments[1],
                  buffer && isCudas(buffer->allocator) ? buffer->allocator : Allocator::CudaDevice,
                  method.name, call.place);
  return machine.terms.truth(false);
}

llvm::ArrayRef<Model> poolModels() {
  static constexpr Model models[] = {{"__cudalint_give_back", 1, giveBack},
                                     {"__cudalint_note_stream", 1, noteStream}};
  return models;
}

} // namespace cudalint
