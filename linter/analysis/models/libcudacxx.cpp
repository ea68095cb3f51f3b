// libcu++'s atomics and its other means of ordering threads, in the library or in our stand-in.
#include "analysis/models/model.h"

namespace cudalint {
namespace {

/// Which ways an operation orders the accesses around it.
struct Order {
  bool acquires = true;
  bool releases = true;
};

/// With no order among its arguments, an operation takes the strongest.
Order orderOf(const ModelCall &call) {
  constexpr Int relaxed = 0;
  constexpr Int acquire = 2;
  constexpr Int release = 3;
  for (const auto [argument, operand] : llvm::zip(call.arguments, call.operands))
    if (operand.type->isEnum && operand.type->name.ends_with("memory_order"))
      return {!argument->is(relaxed) && !argument->is(release),
              !argument->is(relaxed) && !argument->is(acquire)};
  return {};
}

bool hasBlockScope(const ModelCall &call) {
  return llvm::StringRef(call.pointee(0)->name).contains("scope_block");
}

void operateOnDevice(ModelCall &call, Term address, const Type *type) {
  Machine &machine = call.machine;
  const llvm::StringRef name = call.function.name;
  const bool isUpdate = name.starts_with("fetch_");
  const bool loads = name == "load";
  const Order order = orderOf(call);
  const bool isRelaxed = !order.acquires && !order.releases;
  // Within a block, a fence does not say which threads it orders.
  const Object *object = onlyObjectOf(call.terms(), address, machine.when);
  const bool isBetweenBlocks = object && object->isGlobalMemory() && !hasBlockScope(call);
  const bool isKnown = (isUpdate || loads || name == "store" || name == "exchange") &&
                       (isRelaxed || isBetweenBlocks);
  if (!isKnown) {
    machine.noteUnknown(Reason::UnmodelledCode, call.place(), name);
    machine.step(Step::Kind::Unresolved, call.place());
  } else if (order.releases && !loads) {
    machine.step(Step::Kind::Fence, call.place());
  }
  for (Step &made : machine.access(address, type, loads ? Step::Kind::Read : Step::Kind::Atomic,
                                   call.place(), nullptr, isUpdate)) {
    made.isPolling = loads;
    made.isRelaxed = isRelaxed;
  }
  machine.havoc(address, call.terms().number(type->size));
  if (!isKnown || (order.acquires && name != "store"))
    machine.step(Step::Kind::Fence, call.place());
  if (!isKnown)
    machine.step(Step::Kind::Unresolved, call.place());
}

/// Threads that take turns have a protocol of their own, as those with a fence do.
Term semaphoreMethod(ModelCall &call) {
  const llvm::StringRef name = call.function.name;
  if (name == "acquire" || name == "release")
    call.machine.step(name == "acquire" ? Step::Kind::Acquire : Step::Kind::Release, call.place())
        ->isBlockScoped = hasBlockScope(call);
  call.machine.step(Step::Kind::Fence, call.place());
  return orderThreadsUnseen(call);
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
      {"cuda::atomic* cuda::std::atomic* cuda::std::__atomic*", 0, atomicMethod},
      {"cuda::aligned_size_t::aligned_size_t", 2,
       [](ModelCall &call) {
         call.machine.poke(call[0], call.number(1), &sizeCell);
         return call[0];
       }},
      {"cuda::ptx::get_sreg_laneid", 0,
       [](ModelCall &call) { return call.machine.run ? laneOf(call.machine) : nullptr; }},
      {"cuda::barrier* cuda::std::barrier* cuda::std::__barrier* cuda::latch* cuda::std::latch* "
       "cuda::std::__latch* "
       "cuda::pipeline* cuda::ptx::* cuda::device::*",
       0, orderThreadsUnseen},
  };
  return models;
}

} // namespace cudalint
