#include "analysis/eval/owners.h"

namespace cudalint {
namespace {

/// Other methods may have filled the buffer since, on any stream.
bool adoptBuffer(Machine &machine, Term pointer) {
  Object *buffer = pointee(pointer);
  if (!buffer || !isCudas(buffer->allocator) || buffer->isReleased)
    return false;
  machine.expose(pointer, nullptr, buffer->origin, Use::By::Library);
  return true;
}

/// A library's context is left out, since other methods may have changed its modes.
bool adoptHandle(Machine &machine, Term handle) {
  const auto made = llvm::find_if(machine.trace.allocations, [&](const Allocation &each) {
    return each.object == handle->object && each.function;
  });
  if (made == machine.trace.allocations.end() || handle->object->isReleased ||
      llvm::none_of(std::array{"cudaStream", "cudaEvent", "cufftPlan"},
                    [&](const char *kind) { return made->function->name.starts_with(kind); }))
    return false;
  // That is where a plan keeps its stream.
  machine.havoc(handle, machine.terms.number(sizeof(void *)));
  return true;
}

} // namespace

const Function *destructorAfter(Program &program, const Function &constructor) {
  const Module &module = program.module();
  const auto found = llvm::find_if(module.functions, [&](const Function &function) {
    return function.isDestructor && function.hasBody && !function.hasErrors &&
           function.parameters[0]->type->element == constructor.parameters[0]->type->element;
  });
  return found != module.functions.end() && !constructor.hasErrors && program.usesCuda(&*found)
             ? &*found
             : nullptr;
}

void adoptConstructedMembers(Evaluator &evaluator, const Function &method, Term self,
                             llvm::function_ref<Term(const Variable *)> argumentFor) {
  Machine &machine = evaluator.machine;
  Terms &terms = machine.terms;
  const Type &record = *method.parameters[0]->type->element;
  const ClassUses &uses = evaluator.program.usesOf(record);
  // One that makes CUDA's resources is worth running. Another in sight may make them otherwise.
  if (uses.hasUnseenMethod || uses.constructors.size() != 1 ||
      !evaluator.program.usesCuda(uses.constructors[0]))
    return;
  const Function *constructor = uses.constructors[0];
  llvm::SmallVector<Term, 8> arguments;
  for (const Variable *parameter : constructor->parameters)
    arguments.push_back(argumentFor(parameter));
  Frame frame;
  const Term before = machine.when;
  evaluator.calls.enter(constructor, arguments, {}, frame);
  machine.sync(Sync::Kind::Unseen, constructor->place);
  if (machine.when->isFalse()) {
    machine.when = before;
    return;
  }
  for (const Type::Field &field : record.fields) {
    if (!field.type->isIntegerLike() ||
        uses.changedMembers.contains(static_cast<int64_t>(field.offset)))
      continue;
    // A constant is often a default, which the class's users may set.
    const Term value = machine.peek(terms.add(arguments[0], field.offset), field.type);
    const bool isHandle = value->kind == Kind::Address && value->object->space == Space::Handle;
    if (isHandle                  ? adoptHandle(machine, value)
        : field.type->isPointer() ? adoptBuffer(machine, value)
                                  : value->has(OnHost))
      machine.poke(terms.add(self, field.offset), value, field.type);
  }
}

} // namespace cudalint
