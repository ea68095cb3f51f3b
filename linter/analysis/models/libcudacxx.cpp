// libcu++'s atomics and its other means of ordering threads, in the library or in our stand-in.
#include "analysis/models/model.h"
#include "analysis/models/ptx.h"

namespace cudalint {
namespace {

constexpr Int relaxedOrder = 0;

/// With no order among its arguments, an operation takes the strongest.
bool isRelaxed(const ModelCall &call) {
  bool hasOrder = false;
  for (const auto [argument, operand] : llvm::zip(call.arguments, call.operands))
    if (operand.type->isEnum && operand.type->name.ends_with("memory_order")) {
      if (!argument->is(relaxedOrder))
        return false;
      hasOrder = true;
    }
  return hasOrder;
}

void operateOnDevice(ModelCall &call, Term address, const Type *type) {
  Machine &machine = call.machine;
  const llvm::StringRef name = call.function.name;
  const bool isUpdate = name.starts_with("fetch_");
  // A trace has no step for a read that is atomic, nor for acquiring and releasing.
  const bool isPlain = isRelaxed(call) && (isUpdate || name == "store" || name == "exchange");
  if (!isPlain) {
    machine.noteUnknown(Reason::UnmodelledCode, call.place(), name);
    machine.step(Step::Kind::Unresolved, call.place());
  }
  machine.access(address, type, Step::Kind::Atomic, call.place(), nullptr, isUpdate);
  machine.havoc(address, call.terms().number(type->size));
  if (!isPlain) {
    machine.step(Step::Kind::Fence, call.place());
    machine.step(Step::Kind::Unresolved, call.place());
  }
}

/// Threads that take turns have a protocol of their own, as those with a fence do.
Term semaphoreMethod(ModelCall &call) {
  call.machine.step(Step::Kind::Fence, call.place());
  return orderThreadsUnseen(call);
}

/// A thread's own `memcpy_async(target, source, bytes, barrier or pipeline)`.
Term copyBound(ModelCall &call) {
  const auto isAddress = [&](size_t index) {
    const Variable *parameter = call.function.parameters[index];
    return parameter->type->isPointer() && !parameter->type->isReference && !parameter->isByAddress;
  };
  if (!call.machine.run || call.function.parameters.size() != 4 || !isAddress(0) || !isAddress(1))
    return orderThreadsUnseen(call);
  // An `aligned_size_t` holds the number.
  const Term bytes = call.function.parameters[2]->isByAddress
                         ? call.machine.peek(call[2], &sizeCell)
                         : call.number(2);
  if (!(bytes->is(4) || bytes->is(8) || bytes->is(16)))
    return orderThreadsUnseen(call);
  // A plain number promises no alignment.
  copyAsync(call.machine, call[0], call[1], static_cast<uint64_t>(bytes->value), call.place(),
            call.function.parameters[2]->isByAddress);
  return call.machine.unknown(call.function.returnType);
}

/// Where every thread comes, a barrier in shared memory is the block's. It is taken to finish all
/// copies, and not only those that are bound to it.
Term arriveAndWait(ModelCall &call) {
  Machine &machine = call.machine;
  const auto isShared = [](const Target &target) {
    return target.object && target.object->space == Space::Shared;
  };
  if (!machine.run || machine.when->has(OnThread | OnData) ||
      !llvm::all_of(machine.targets(call[0]), isShared))
    return orderThreadsUnseen(call);
  for (const Step::Kind kind : {Step::Kind::Commit, Step::Kind::Wait, Step::Kind::Barrier})
    machine.step(kind, call.place());
  return call.nothing();
}

/// An `atomic` is its value, and an `atomic_ref` is a pointer to it.
Term atomicMethod(ModelCall &call) {
  Machine &machine = call.machine;
  const Function &function = call.function;
  const bool isReference = llvm::StringRef(function.qualifiedName).contains("atomic_ref");
  if (isReference && function.isConstructor && call.arguments.size() == 2) {
    machine.poke(call[0], call[1], &pointerCell);
    return call[0];
  }
  if (!function.isMethod || !call.pointee(0)->element || function.isConstructor ||
      function.isDestructor || function.name.starts_with("notify") ||
      function.name == "is_lock_free")
    return orderThreadsUnseen(call);
  const Term address = isReference ? machine.peek(call[0], &pointerCell) : call[0];
  if (machine.run) {
    operateOnDevice(call, address, call.pointee(0)->element);
  } else {
    // The host may be polling for a kernel's signal.
    machine.sync(Sync::Kind::Unseen, call.place());
    machine.expose(address, nullptr, call.place());
  }
  for (size_t index = 1; index < call.arguments.size(); ++index)
    machine.expose(call[index], call.operands[index].type, call.operands[index].place);
  return machine.unknown(function.returnType);
}

} // namespace

llvm::ArrayRef<Model> libcudacxxModels() {
  static const Model models[] = {
      {"cuda::counting_semaphore* cuda::std::counting_semaphore* cuda::std::__atomic_semaphore*", 0,
       semaphoreMethod},
      {"cuda::atomic*  cuda::std::atomic* cuda::std::__atomic*", 0, atomicMethod},
      {"cuda::barrier::arrive_and_wait cuda::std::__barrier_base::arrive_and_wait", 1,
       arriveAndWait},
      {"cuda::memcpy_async", 4, copyBound},
      {"cuda::aligned_size_t::aligned_size_t", 2,
       [](ModelCall &call) {
         call.machine.poke(call[0], call.number(1), &sizeCell);
         return call[0];
       }},
      {"cuda::barrier* cuda::std::barrier* cuda::std::__barrier* cuda::latch* cuda::std::latch* "
       "cuda::std::__latch* "
       "cuda::pipeline* cuda::make_pipeline cuda::ptx::* cuda::device::*",
       0, orderThreadsUnseen},
  };
  return models;
}

} // namespace cudalint
