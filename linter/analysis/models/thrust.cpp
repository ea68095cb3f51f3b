// Thrust's algorithms, by the "Preconditions" of each and by "Execution Policies".
#include "analysis/models/model.h"
#include "model/walk.h"

namespace cudalint {
namespace {

enum class System : uint8_t { ByIterators, Host, Device, DeviceInStream, Unknown };

llvm::StringRef typeAt(const ModelCall &call, size_t index) {
  const Variable *parameter = call.function.parameters[index];
  return parameter->type->isReference || parameter->isByAddress ? call.pointee(index)->name
                                                                : parameter->type->name;
}

System systemOf(llvm::StringRef policy) {
  if (!policy.contains("execution_policy") && !policy.contains("par_t") &&
      !policy.contains("execute_on_stream"))
    return System::ByIterators;
  if (policy.contains("cuda_cub::"))
    return policy.contains("execute_") ? System::DeviceInStream : System::Device;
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

const Object *objectAt(ModelCall &call, size_t index) {
  const Term pointer = pointerAt(call, index);
  const Object *object = pointer ? onlyObjectOf(call.terms(), pointer, call.machine.when) : nullptr;
  return object && object->type && object->type->size > 0 ? object : nullptr;
}

/// The elements between this argument and the next. Null if that is not known.
Term lengthAt(ModelCall &call, size_t index) {
  Terms &terms = call.terms();
  const Object *object = objectAt(call, index);
  return object && object == objectAt(call, index + 1)
             ? terms.divide(terms.subtract(pointerAt(call, index + 1), pointerAt(call, index)),
                            terms.number(object->type->size))
             : nullptr;
}

/// Where an algorithm has its result, counted from its first range. 0 if its length is not that of
/// the input.
size_t resultOf(llvm::StringRef name, size_t arguments) {
  if (name == "merge")
    return 4;
  if (name == "transform")
    return arguments - 2;
  return llvm::is_contained(
             {"copy", "reverse_copy", "inclusive_scan", "exclusive_scan", "adjacent_difference"},
             name)
             ? 2
             : 0;
}

void requireRoom(ModelCall &call, size_t first) {
  Terms &terms = call.terms();
  const size_t count = call.function.parameters.size() - first;
  const size_t result = first + resultOf(call.function.name, count);
  if (result == first || result >= first + count || !call.machine.isRecording())
    return;
  const Term length = lengthAt(call, first);
  const Term more = call.function.name == "merge" ? lengthAt(call, first + 2) : call.nothing();
  const Object *target = objectAt(call, result);
  if (!length || !more || !target || target->type != objectAt(call, first)->type)
    return;
  Transfer made{call.machine.event(call.place()), &call.function};
  made.target = {pointerAt(call, result), terms.scale(terms.add(length, more), target->type->size),
                 &call.operands[result]};
  made.isOperand = true;
  call.machine.trace.transfers.push_back(made);
}

/// Unless the code has waited since its last launch, and so has left its own stream behind.
void noteDefaultStream(ModelCall &call) {
  Trace &trace = call.machine.trace;
  const auto isWait = [](const Sync &sync) {
    return sync.kind == Sync::Kind::Stream || sync.kind == Sync::Kind::Device;
  };
  const auto wait = llvm::find_if(llvm::reverse(trace.syncs), isWait);
  if (!call.machine.isRecording() ||
      (wait != trace.syncs.rend() &&
       (trace.launches.empty() || trace.launches.back().order < wait->order)))
    return;
  Transfer made{call.machine.event(call.place()), &call.function};
  made.stream = call.machine.memory.nullPointer();
  made.isAsync = made.isOperand = true;
  trace.transfers.push_back(made);
}

} // namespace

void checkThrustAlgorithm(ModelCall &call) {
  const Function &function = call.function;
  const size_t count = function.parameters.size();
  if (call.machine.run || function.isMethod || count < 2 || call.operands.size() < count)
    return;
  // What a missing header would have declared may be a policy, whichever overload was picked.
  if (anyNode(call.operands[0], [](const Node &part) {
        return part.op == Op::Unknown || (part.variable && part.variable->type->isGuessed);
      }))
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
  const auto useRange = [&](size_t index, Use::By by, Term stream) {
    if (const Term range = pointerAt(call, index))
      call.use(range, {.by = by, .stream = stream, .pointer = call.operands[index].place});
  };
  if (system == System::Device ||
      (system == System::ByIterators && typeAt(call, first).contains("device_ptr")))
    noteDefaultStream(call);
  if (system == System::Device || system == System::DeviceInStream) {
    const Term stream = system == System::Device ? call.machine.memory.nullPointer()
                                                 : call.machine.unknown(&pointerCell);
    // A copy may go to the host, and a value to search for or to fill with may be a pointer.
    const bool takesRanges = !llvm::StringRef(function.name).starts_with("copy") &&
                             !(objectAt(call, first) && objectAt(call, first)->type->isPointer());
    useRange(first, Use::By::Library, stream);
    for (size_t index = first + 2; index < count && takesRanges; ++index)
      useRange(index, Use::By::Library, stream);
  } else if (isRawPointer(call, first) && !llvm::StringRef(function.name).starts_with("copy") &&
             system != System::Unknown) {
    // With no policy, a raw pointer is taken for the host's.
    useRange(first, Use::By::Host, nullptr);
  }
}

} // namespace cudalint
