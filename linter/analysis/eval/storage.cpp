#include "analysis/eval/storage.h"

#include "analysis/eval/evaluator.h"
#include "model/variables.h"

#include <llvm/Support/SaveAndRestore.h>

namespace cudalint {
namespace {

Space spaceOf(Variable::Storage storage) {
  switch (storage) {
  case Variable::Storage::Device:
    return Space::Device;
  case Variable::Storage::Constant:
    return Space::Constant;
  case Variable::Storage::Managed:
    return Space::Managed;
  default:
    return Space::Host;
  }
}

/// The name of the member of type `wanted` that lies at `offset` in a record, or in one of its own.
std::string fieldOfType(const Type *record, Int offset, const Type *wanted) {
  for (const Type::Field &field :
       record ? llvm::ArrayRef(record->fields) : llvm::ArrayRef<Type::Field>())
    if (offset >= field.offset && offset < field.offset + field.type->size)
      return field.type == wanted ? field.name
                                  : fieldOfType(field.type, offset - field.offset, wanted);
  return "";
}

} // namespace

Object *Storage::createFor(const Variable *variable, Space space) {
  Object *object = memory.create(space, variable->name, variable->place);
  object->variable = variable;
  object->type = variable->type;
  object->alignment = variable->alignment;
  object->size = variable->type->size ? terms.number(variable->type->size) : nullptr;
  return object;
}

Object *Storage::declare(const Variable *variable) {
  Object *object = createFor(variable, machine.run ? Space::Local : Space::Host);
  object->fill = Object::Fill::Unset;
  // It stands for an expression that did not compile, which may name memory of any kind and size.
  if (!variable->isDefined && !machine.run) {
    object->space = Space::Unknown;
    object->size = nullptr;
  }
  return evaluator.calls.frame->locals[variable] = object;
}

Object *Storage::shared(const Variable *variable) {
  if (!machine.run)
    return createFor(variable, Space::Unknown);
  const bool isDynamic = variable->storage == Variable::Storage::DynamicShared;
  Object *&object = isDynamic ? machine.run->dynamicShared : instances[{machine.run, variable}];
  if (!object) {
    object = createFor(variable, Space::Shared);
    // The compiler aligns shared arrays as it pleases, usually to more than their type needs.
    object->alignment = 16;
    if (isDynamic)
      object->size = machine.run->dynamicSharedBytes;
  }
  return object;
}

Object *Storage::global(const Variable *variable) {
  if (Object *known = globals.lookup(variable))
    return known;
  Object *namesake = globalsByName.lookup(variable->name);
  if (namesake && !variable->isConst && (variable->isExported || namesake->variable->isExported))
    return globals[variable] = namesake;
  Object *object = globals[variable] = createFor(variable, spaceOf(variable->storage));
  globalsByName[variable->name] = object;
  memory.globals.objects.push_back(object);
  // Kernels may read the host's constants, and their own `static` variables.
  if (object->space == Space::Host && (variable->isConst || machine.run))
    object->space = variable->isConst ? Space::Constant : Space::Device;

  // A texture reference is a handle that both sides may name.
  if (llvm::StringRef(variable->type->name).starts_with("texture<") ||
      llvm::StringRef(variable->type->name).starts_with("surface<"))
    object->space = Space::Handle;
  const bool isFresh = machine.trace.entry->isMain() &&
                       !(variable->isExported && memory.globals.mayExportedBeChanged) &&
                       !memory.globals.mayAnyBeChanged && !machine.run;
  if (!variable->isDefined ||
      (!isFresh &&
       !(memory.globals.mayAnyBeChanged ? variable->isConst : program.isNeverWritten(variable))))
    return object;
  object->fill = object->space == Space::Host ? Object::Fill::Zero : Object::Fill::Havoc;
  // The initializer ran before `main`, whichever path first shows the variable.
  Frame outside;
  const llvm::SaveAndRestore inFrame(evaluator.calls.frame, &outside);
  const llvm::SaveAndRestore always(when, terms.truth(true));
  const llvm::SaveAndRestore onHost(machine.run, static_cast<KernelRun *>(nullptr));
  const llvm::SaveAndRestore asHostMemory(object->space, Space::Host);
  const size_t mark = memory.mark();
  evaluator.control.evaluateUnscoped(variable->initializer);
  memory.commit(mark);
  return object;
}

Object *Storage::objectOf(const Variable *variable) {
  using enum Variable::Storage;
  if (variable->storage == Local) {
    // A lambda does not capture a variable whose declaration had an error.
    const Frame *own = evaluator.calls.frame;
    const bool isInLambda = own->function && own->function->isLambda;
    for (const Frame *frame = own; frame; frame = isInLambda ? frame->caller : nullptr)
      if (Object *local = frame->locals.lookup(variable))
        return local;
    // A jump went past its declaration, or such a lambda is called from elsewhere.
    Object *object = declare(variable);
    object->fill = Object::Fill::Havoc;
    return object;
  }
  if (variable->storage == Shared || variable->storage == DynamicShared)
    return shared(variable);
  Object *object = global(variable);
  if (machine.run || !evaluator.calls.frame->function ||
      (variable->storage != Device && variable->storage != Constant))
    return object;
  Object *&standIn = instances[{nullptr, variable}];
  if (!standIn) {
    standIn = createFor(variable, Space::Host);
    standIn->symbol = object;
  }
  return standIn;
}

std::optional<Target> Storage::soleTargetOf(const Variable *pointer) {
  const auto targets =
      machine.targets(machine.peek(terms.address(objectOf(pointer)), pointer->type));
  return targets.size() == 1 && targets[0].object && targets[0].offset->isConstant()
             ? std::optional(targets[0])
             : std::nullopt;
}

/// An allocating helper calls every pointer by its parameter's name. This is the member that it is
/// handed, if it is one.
std::string Storage::memberBehind(const Node &parameter) {
  const Variable *slot = loadedVariable(parameter);
  if (!slot || !slot->type->isPointer() || !slot->type->element->isPointer())
    return "";
  const std::optional<Target> target = soleTargetOf(slot);
  if (!target)
    return "";
  const Object &record = *target->object;
  const std::string path = memberPath(record.type, static_cast<uint64_t>(target->offset->value));
  if (!path.starts_with('.'))
    return "";
  if (record.name.empty() || record.name == "this")
    return path.substr(1);
  return record.name + (record.variable ? path : "->" + path.substr(1));
}

std::string Storage::soleOwnerOf(const Node &member) {
  const Frame &frame = *evaluator.calls.frame;
  if (member.op != Op::Member || !frame.function || !frame.function->isMethod ||
      frame.function->parameters.empty() ||
      loadedVariable(member[0]) != frame.function->parameters[0])
    return "";
  const Variable *self = frame.function->parameters[0];
  const Type *own = self->type->element;
  const std::optional<Target> target = soleTargetOf(self);
  const auto isPointer = [](const Type::Field &field) { return field.type->isPointer(); };
  if (!target || llvm::count_if(own->fields, isPointer) != 1)
    return "";
  const Object &holder = *target->object;
  if (holder.variable && holder.variable->type == own)
    return holder.variable->isTemporary || (holder.variable->place.file == member.place.file &&
                                            !llvm::StringRef(own->name).contains('<'))
               ? ""
               : holder.variable->name;
  return frame.caller && frame.caller->function &&
                 frame.caller->function->place.file != member.place.file
             ? fieldOfType(holder.type, target->offset->value, own)
             : "";
}

void Storage::name(Term value, const Node &holder, const Type *type) {
  const Node &named = underConversions(holder);
  if (!type || machine.run)
    return;
  const Variable *whole = addressedVariable(named);
  // `n = atoi(argv[1])` makes an input that messages can call `n`.
  const bool isFromCall =
      value->has(OnHost) && value->depth < 4 && named.place &&
      !(whole &&
        (whole->isTemporary || (whole->type->isAggregate() && named.place.text() == whole->name)));
  const bool isOneOfTwo =
      value->kind == Kind::Choice && (*value)[1]->has(OnHost) && (*value)[2]->has(OnHost);
  for (const Term part : value->kind == Kind::Choice ? value->operands : llvm::ArrayRef(value))
    if (isFromCall && !isOneOfTwo && part->kind == Kind::Opaque &&
        (part->name.ends_with(")") ||
         (part == value && part->name.contains("[...]") && named.op == Op::VariableAddress &&
          type->isInteger() && !part->name.ends_with_insensitive("size"))))
      terms.rename(part, named.place.spelling());
  // A helper's own name for a value, such as `result`, says nothing.
  const Function *function = evaluator.calls.frame->function;
  if (const Term input = unwrapped(value);
      input->kind == Kind::Opaque && input->holder.empty() && named.op == Op::VariableAddress &&
      !named.variable->isTemporary && function && program.usesCuda(function))
    input->holder = named.variable->name;
  if (!type->isPointer() || type->isReference || value->kind != Kind::Address)
    return;
  const bool isVariable = named.op == Op::VariableAddress;
  if (!named.place || (isVariable && named.variable->isTemporary))
    return;
  Object &object = *value->object;
  if (object.allocator == Allocator::None)
    return;
  if (!object.type && type->element && type->element->size > 0)
    object.type = type->element;
  // What a helper returns is better known by its caller's name for it.
  if (const std::vector<Naming> &namings = machine.trace.namings;
      isVariable && !namings.empty() && namings.back().object == &object &&
      namings.back().stack->caller == machine.stack && namings.back().name == object.name &&
      namings.back().stack->callee->extent.contains(namings.back().declared))
    object.name.clear();
  if (object.name.empty())
    object.name = soleOwnerOf(named);
  if (object.name.empty())
    object.name = memberBehind(named);
  if (object.name.empty())
    object.name = (named.op == Op::Load && named[0].place ? named[0] : named).place.spelling();
  if (isVariable && machine.isRecording())
    machine.trace.namings.push_back(
        {machine.event(named.place), named.variable->name, named.variable->place, &object});
}

} // namespace cudalint
