#include "analysis/eval/owners.h"

namespace cudalint {
namespace {

/// A longer set-up would spend the budget of every entry point that comes after it.
constexpr size_t mostFunctionsOfSetUp = 64;

/// The one constructor, if it makes CUDA's resources. Otherwise the one function that does.
SetUp setUpBefore(Program &program, const Function &entry, const Type &record) {
  const ClassUses &uses = program.usesOf(record.name);
  if (uses.hasUnseenMethod)
    return {};
  if (uses.constructors.size() == 1 && program.usesCuda(uses.constructors[0]))
    return {uses.constructors[0], uses.constructors[0]->parameters[0]};
  if (uses.makers.size() != 1)
    return {};
  const Function *maker = uses.makers[0].function;
  const std::vector<const Function *> reached = program.reachableFrom(maker);
  const auto isHard = [](const Function *function) {
    return function->isKernel || function->hasErrors;
  };
  return maker->isConstructor || !llvm::is_contained(maker->parameters, uses.makers[0].record) ||
                 reached.size() > mostFunctionsOfSetUp || llvm::any_of(reached, isHard) ||
                 llvm::is_contained(program.reachableFrom(&entry), maker)
             ? SetUp()
             : uses.makers[0];
}

/// Runs it on another record, and returns that. Null if it never comes back.
Term runSetUp(Evaluator &evaluator, const SetUp &setUp, Term self, ArgumentMaker argumentFor) {
  Machine &machine = evaluator.machine;
  const Function *function = setUp.function;
  const bool isChosen =
      !function->isConstructor &&
      (evaluator.program.isReferenced(function) || evaluator.program.areArgumentsChosen(function));
  const Term made = argumentFor(setUp.record, Role::Input);
  llvm::SmallVector<Term, 8> arguments;
  for (const Variable *parameter : function->parameters)
    arguments.push_back(parameter == setUp.record
                            ? made
                            : argumentFor(parameter, isChosen ? Role::Havoc : Role::Input));
  if (function->result)
    arguments.push_back(argumentFor(function->result, Role::Input));
  // It may size the buffers by members that were set before.
  for (const Type::Field &field : setUp.record->type->element->fields)
    if (!function->isConstructor && field.type->isIntegerLike() && !field.type->isPointer())
      machine.poke(machine.terms.add(made, field.offset),
                   machine.peek(machine.terms.add(self, field.offset), field.type), field.type);
  const Term before = machine.when;
  Frame frame;
  machine.readStatus(evaluator.calls.enter(function, arguments, {}, frame));
  machine.sync(Sync::Kind::Unseen, function->place);
  const bool returns = !machine.when->isFalse();
  if (!returns)
    machine.when = before;
  return returns ? made : nullptr;
}

/// The tests that the set-up passes before each of its allocations, which are those from `first`
/// on.
Term whenSetUp(Machine &machine, size_t first) {
  const auto made = llvm::ArrayRef(machine.trace.allocations).drop_front(first);
  llvm::SmallVector<Term, 4> tests{machine.when};
  for (const Allocation &some : made.take_front())
    llvm::copy_if(conjuncts(some.when), std::back_inserter(tests), [&](Term test) {
      return llvm::all_of(made, [&](const Allocation &other) {
        return llvm::is_contained(conjuncts(other.when), test);
      });
    });
  return machine.terms.all(tests);
}

/// Other functions may have filled the buffer since, on any stream.
bool adoptBuffer(Evaluator &evaluator, const SetUp &setUp, const Type::Field &field, Term pointer) {
  Machine &machine = evaluator.machine;
  Object *buffer = pointee(pointer);
  if (!buffer || !isCudas(buffer->allocator) || buffer->isReleased)
    return false;
  machine.expose(pointer, nullptr, buffer->origin, Use::By::Library);
  const auto &owned = evaluator.program.members.all();
  const auto member =
      owned.find({setUp.record->type->element->name, static_cast<int64_t>(field.offset)});
  if (member != owned.end() && member->second.isAlwaysSo) {
    buffer->member = setUp.function->isConstructor ? nullptr : &member->second;
  } else if (!setUp.function->isConstructor) {
    // Such a record may be set up in the host's memory too.
    buffer->space = Space::Unknown;
    buffer->allocator = Allocator::None;
  }
  return true;
}

bool adoptHandle(Evaluator &evaluator, Term handle) {
  Machine &machine = evaluator.machine;
  const auto made = llvm::find_if(machine.trace.allocations, [&](const Allocation &each) {
    return each.object == handle->object && each.function;
  });
  if (made == machine.trace.allocations.end() || handle->object->isReleased)
    return false;
  // Other functions may have changed a library's modes, unless the file has no call that could.
  if (made->function->name.starts_with("cublas"))
    return llvm::none_of(evaluator.program.module().functions, [](const Function &function) {
      return llvm::is_contained({"cublasSetStream", "cublasSetPointerMode"},
                                llvm::StringRef(function.name).split("_v2").first);
    });
  if (llvm::none_of(std::array{"cudaStream", "cudaEvent", "cufftPlan"},
                    [&](const char *kind) { return made->function->name.starts_with(kind); }))
    return false;
  // That is where a plan keeps its stream.
  machine.havoc(handle, machine.terms.number(sizeof(void *)));
  return true;
}

/// The members that stay as the set-up left them, with those of a few buffers or streams in turn.
std::vector<Type::Field> scalarsKeptAfter(const ClassUses &uses, const SetUp &setUp,
                                          const Type &record) {
  std::vector<Type::Field> kept;
  for (const Type::Field &field : record.fields) {
    const Type *slot = field.type->element;
    if (!uses.isKeptAfter(setUp.function, field.offset))
      continue;
    if (field.type->isIntegerLike())
      kept.push_back(field);
    else if (isFewSlots(*field.type))
      for (uint64_t at = 0; at < field.type->size; at += slot->size)
        kept.push_back({field.name, field.offset + at, slot});
  }
  return kept;
}

} // namespace

bool isFewSlots(const Type &type) {
  constexpr uint64_t mostSlots = 4;
  return type.kind == Type::Kind::Array && type.element->isPointer() && type.size > 0 &&
         type.size <= mostSlots * type.element->size;
}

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

void adoptMembers(Evaluator &evaluator, const Function &entry, const Variable &parameter, Term self,
                  ArgumentMaker argumentFor) {
  const Type *record = parameter.type->element;
  if (!record || record->kind != Type::Kind::Record || !pointee(self) ||
      (entry.isConstructor && &parameter == entry.parameters[0]))
    return;
  const SetUp setUp = setUpBefore(evaluator.program, entry, *record);
  if (!setUp.function)
    return;
  Machine &machine = evaluator.machine;
  Terms &terms = machine.terms;
  const size_t firstMade = machine.trace.allocations.size();
  const Term made = runSetUp(evaluator, setUp, self, argumentFor);
  if (!made)
    return;
  const Term succeeds = whenSetUp(machine, firstMade);
  // A flag may only make the buffers optional, but a size out of range is refused.
  for (const Term test : conjuncts(succeeds))
    if (test->isInequality())
      machine.assume(test);
  const ClassUses &uses = evaluator.program.usesOf(record->name);
  for (const Type::Field &field : scalarsKeptAfter(uses, setUp, *record)) {
    const Term before = std::exchange(machine.when, succeeds);
    const Term value = machine.peek(terms.add(made, field.offset), field.type);
    machine.when = before;
    const bool isHandle = pointee(value) && value->object->space == Space::Handle;
    // A plain constant is often a default, which the record's users may set.
    if (isHandle ? adoptHandle(evaluator, value)
        : field.type->isPointer()
            ? adoptBuffer(evaluator, setUp, field, value)
            : value->has(OnHost) || (value->isConstant() && value->shape != Shape::Plain))
      machine.poke(terms.add(self, field.offset), value, field.type);
  }
}

} // namespace cudalint
