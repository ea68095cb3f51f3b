#include "analysis/eval/owners.h"

#include "model/walk.h"

#include <set>

namespace cudalint {
namespace {

bool isOf(const Function &function, const Type &record) {
  return function.isMethod && function.parameters[0]->type->element->name == record.name;
}

/// One that makes CUDA's resources is worth running. Another in sight may make them otherwise.
const Function *onlyConstructorOf(Program &program, const Type &record) {
  const auto constructors =
      llvm::make_filter_range(program.module().functions, [&](const Function &function) {
        return function.isConstructor && isOf(function, record);
      });
  if (!llvm::hasSingleElement(constructors))
    return nullptr;
  const Function &only = *constructors.begin();
  return only.hasBody && !only.hasErrors && program.usesCuda(&only) ? &only : nullptr;
}

/// The offsets of the members that code other than the constructor does more with than read.
/// Nothing if a method is out of sight.
std::optional<std::set<int64_t>> membersChanged(const Module &module, const Type &record) {
  std::set<int64_t> changed;
  for (const Function &function : module.functions) {
    if (isOf(function, record) && (!function.hasBody || function.hasErrors))
      return std::nullopt;
    if (isOf(function, record) && (function.isConstructor || function.isDestructor))
      continue;
    forEachNode(function.body, [&](const Node &user) {
      for (const Node &operand :
           user.op == Op::Load ? llvm::ArrayRef<Node>() : llvm::ArrayRef(user.operands))
        if (operand.op == Op::Member && operand[0].type->element &&
            operand[0].type->element->name == record.name)
          changed.insert(operand.integer);
    });
  }
  return changed;
}

/// Other methods may have filled the buffer since, on any stream.
bool adoptBuffer(Machine &machine, Term pointer) {
  Object *buffer = pointer->kind == Kind::Address ? pointer->object : nullptr;
  if (!buffer || !isCudas(buffer->allocator) || buffer->isReleased)
    return false;
  machine.expose(pointer, nullptr, buffer->origin, Use::By::Library);
  return true;
}

} // namespace

void adoptConstructedMembers(Evaluator &evaluator, const Function &method, Term self,
                             llvm::function_ref<Term(const Variable *)> argumentFor) {
  Machine &machine = evaluator.machine;
  Terms &terms = machine.terms;
  const Type &record = *method.parameters[0]->type->element;
  const Function *constructor = onlyConstructorOf(evaluator.program, record);
  const std::optional<std::set<int64_t>> changed =
      constructor ? membersChanged(evaluator.program.module(), record) : std::nullopt;
  if (!changed)
    return;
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
    if (!field.type->isIntegerLike() || changed->contains(static_cast<int64_t>(field.offset)))
      continue;
    // A constant is often a default, which the class's users may set.
    const Term value = machine.peek(terms.add(arguments[0], field.offset), field.type);
    if (field.type->isPointer() ? adoptBuffer(machine, value) : value->has(OnHost))
      machine.poke(terms.add(self, field.offset), value, field.type);
  }
}

} // namespace cudalint
