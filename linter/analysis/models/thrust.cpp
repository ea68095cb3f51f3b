// Thrust's algorithms, by the "Preconditions" of each and by "Execution Policies".
#include "analysis/models/model.h"
#include <llvm/ADT/SmallVectorExtras.h>

namespace cudalint {
namespace {

enum class System : uint8_t { ByIterators, Host, Device, Unknown };

llvm::StringRef typeAt(const ModelCall &call, size_t index) {
  const Variable *parameter = call.function.parameters[index];
  return parameter->type->isReference || parameter->isByAddress ? call.pointee(index)->name
                                                                : parameter->type->name;
}

System systemOf(llvm::StringRef policy) {
  if (!policy.contains("execution_policy") && !policy.contains("par_t"))
    return System::ByIterators;
  if (policy.contains("cuda_cub::"))
    return System::Device;
  return policy.contains("cpp::") || policy.contains("seq_t") ? System::Host : System::Unknown;
}

bool isRawPointer(const ModelCall &call, size_t index) {
  const Variable *parameter = call.function.parameters[index];
  return parameter->isRawPointer() && call[index]->kind != Kind::Code;
}

/// Where an iterator over consecutive elements points. Null for any other argument.
Term pointerAt(ModelCall &call, size_t index) {
  if (isRawPointer(call, index))
    return call[index];
  const llvm::StringRef name = typeAt(call, index).split('<').first;
  return name.ends_with("normal_iterator") || name.ends_with("device_ptr")
             ? call.machine.peek(call[index], &pointerCell)
             : nullptr;
}

void requireAssociative(ModelCall &call) {
  const llvm::StringRef name = call.function.name;
  const size_t last = call.function.parameters.size() - 1;
  const llvm::StringRef operation = typeAt(call, last).split('<').first;
  if ((name.ends_with("reduce") || name.ends_with("_scan")) &&
      (operation.ends_with("::minus") || operation.ends_with("::divides")))
    call.machine.require(
        call.place(),
        {.holds = call.nothing(),
         .breach = "'" + call.operands[last].place.spelling() +
                   "' is not associative, and Thrust groups the elements as it likes",
         .advice = "sum or multiply the elements first, and apply the operator once"});
}

/// `copy(first, last, result)`, and `transform` of one range or of two.
void requireRoom(ModelCall &call, size_t first) {
  Terms &terms = call.terms();
  const size_t count = call.function.parameters.size() - first;
  const llvm::StringRef name = call.function.name;
  if (!(name == "copy" && count == 3) && !(name == "transform" && (count == 4 || count == 5)))
    return;
  const size_t result = first + (count == 5 ? 3 : 2);
  const std::array pointers{pointerAt(call, first), pointerAt(call, first + 1),
                            pointerAt(call, result)};
  const auto objects = llvm::map_to_vector(pointers, [&](Term pointer) {
    return pointer ? onlyObjectOf(terms, pointer, call.machine.when) : nullptr;
  });
  if (!objects[0] || objects[0] != objects[1] || !objects[2] || !objects[0]->type ||
      objects[0]->type != objects[2]->type || !call.machine.isRecording())
    return;
  Transfer made{call.machine.event(call.place()), &call.function};
  made.target = {pointers[2], terms.subtract(pointers[1], pointers[0]), &call.operands[result]};
  made.isOperand = true;
  call.machine.trace.transfers.push_back(made);
}

} // namespace

void checkThrustAlgorithm(ModelCall &call) {
  const Function &function = call.function;
  const size_t count = function.parameters.size();
  if (call.machine.run || function.isMethod || count < 2 || call.operands.size() < count)
    return;
  const System system = systemOf(typeAt(call, 0));
  const size_t first = system == System::ByIterators ? 0 : 1;
  // An algorithm starts with a range.
  if (count < first + 2 || typeAt(call, first) != typeAt(call, first + 1) ||
      llvm::is_contained({"distance", "swap", "min", "max"}, function.name) ||
      llvm::StringRef(function.name).starts_with("make_") ||
      llvm::StringRef(function.name).starts_with("operator"))
    return;
  requireAssociative(call);
  requireRoom(call, first);
  const Term range = pointerAt(call, first);
  if (!range)
    return;
  Use use{.pointer = call.operands[first].place};
  use.place = call.place();
  if (system == System::Device) {
    use.by = Use::By::Library;
    use.stream = call.machine.unknown(&pointerCell);
    call.machine.use(range, use);
  } else if (isRawPointer(call, first) && !llvm::StringRef(function.name).starts_with("copy") &&
             system != System::Unknown) {
    // With no policy, a raw pointer is taken for the host's.
    call.machine.use(range, use);
  }
}

} // namespace cudalint
