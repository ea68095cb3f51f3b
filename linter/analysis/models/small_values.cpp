#include "analysis/models/small_values.h"

namespace cudalint {
namespace {

bool isValue(const Variable *parameter) {
  return !parameter->type->isPointer() ||
         ((parameter->type->isReference || parameter->isByAddress || parameter->name == "this") &&
          parameter->type->element->size <= largestValue);
}

/// A method that is not `const`, has a result and assigns nothing may only hand out a part.
bool mayLeaveObjectAlone(const Function &function) {
  const llvm::StringRef name = function.name;
  return function.isMethod && function.returnType->kind != Type::Kind::Void &&
         !function.parameters.empty() && function.parameters[0]->name == "this" &&
         !function.parameters[0]->type->pointsToConst && !name.ends_with("=") &&
         !name.ends_with("++") && !name.ends_with("--");
}

bool makesPair(const Function &function) {
  return function.name.starts_with("__halves2") || function.name.starts_with("__floats2") ||
         function.name.starts_with("make_");
}

/// Returns false if some of its bytes are not in a plain member.
bool addMembers(Machine &machine, Term address, const Type *type,
                llvm::SmallVectorImpl<Term> &members) {
  if (type->isReal() || type->isIntegerLike()) {
    members.push_back(machine.peek(address, type));
    return !members.back()->has(OnAddress);
  }
  return !type->fields.empty() && llvm::all_of(type->fields, [&](const Type::Field &field) {
    return addMembers(machine, machine.terms.add(address, field.offset), field.type, members);
  });
}

/// Makes a record unknown, and its first member some function of `operands`, if there are any.
/// Returns that member's value, or null.
Term setRecord(ModelCall &call, Term address, const Type *type, llvm::ArrayRef<Term> operands) {
  Machine &machine = call.machine;
  machine.havoc(address, machine.terms.number(type->size));
  const Type *first = firstMemberOf(type);
  if (operands.empty() || first->isAggregate() || first->isPointer())
    return nullptr;
  const Term value = machine.pure(call.function.qualifiedName, operands, first);
  machine.poke(address, value, first);
  return value;
}

} // namespace

Term operateOnValues(ModelCall &call) {
  const Function &function = call.function;
  if (!llvm::all_of(function.parameters, isValue) || mayLeaveObjectAlone(function) ||
      call.arguments.size() < function.parameters.size())
    return nullptr;
  Machine &machine = call.machine;
  const bool overwrites = function.isConstructor || function.name == "operator=";
  llvm::SmallVector<Term, 4> operands;
  bool isPure = true;
  for (const auto [parameter, argument, operand] : llvm::drop_begin(
           llvm::zip(function.parameters, call.arguments, call.operands), overwrites ? 1 : 0)) {
    const Type *type = parameter->type;
    if (!type->isPointer()) {
      operands.push_back(argument);
      continue;
    }
    machine.access(argument, type->element, Step::Kind::Read, operand.place);
    if (type->pointsToConst || parameter->isByAddress) {
      isPure = isPure && addMembers(machine, argument, type->element, operands);
      continue;
    }
    isPure = false;
    machine.access(argument, type->element, Step::Kind::Write, operand.place, nullptr,
                   /*isUpdate=*/true);
    machine.havoc(argument, machine.terms.number(type->element->size));
  }
  if (!isPure)
    operands.clear();
  // `__low2half` and its kin take one of a pair.
  if (operands.size() == 2 && function.name.starts_with("__low"))
    operands.pop_back();
  else if (operands.size() == 2 && function.name.starts_with("__high"))
    operands.erase(operands.begin());
  // Of a pair that is put together, the first member is the first operand.
  else if (operands.size() == 2 && makesPair(function))
    operands.pop_back();
  if (overwrites)
    machine.access(call[0], call.pointee(0), Step::Kind::Write, call.operands[0].place,
                   setRecord(call, call[0], call.pointee(0), operands));
  // The toolkit's pairs have copy constructors of their own.
  if (overwrites && isPure && function.parameters.size() == 2 &&
      function.parameters[1]->type->element == call.pointee(0))
    machine.copyContents(call[0], call[1], machine.terms.number(call.pointee(0)->size));
  if (function.result)
    setRecord(call, call.arguments.back(), function.returnType, operands);
  if (function.returnType->isReference && !call.arguments.empty())
    return call[0];
  return operands.empty() ? machine.unknown(function.returnType)
                          : machine.pure(function.qualifiedName, operands, function.returnType);
}

} // namespace cudalint
