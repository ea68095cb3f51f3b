#include "analysis/machine/unseen_code.h"

#include "model/words.h"

namespace cudalint {
namespace {

const Type *calledThrough(const Type *type) {
  return type && type->isPointer() ? type->element : type;
}

void noteEscapedFunctions(Machine &machine, const HandedValue &handed) {
  if (const Type *callable = calledThrough(handed.type); callable && callable->callOperator)
    machine.trace.escapedFunctions.push_back(callable->callOperator);
  forEachSubterm(handed.value, OnAddress, [&](Term part) {
    if (part->kind != Kind::Code)
      return;
    machine.trace.escapedFunctions.push_back(part->function);
    if (part->function->isKernel)
      machine.optIn(part->function, nullptr);
  });
}

UnseenCall describeCall(const UnseenCode &code) {
  const bool isCheck = code.callee && isNamedLikeCheck(code.callee->name);
  const bool takesStatus = llvm::any_of(
      code.handed, [](const HandedValue &handed) { return handed.type && handed.type->isStatus; });
  const bool statesFact =
      isCheck && !code.handed.empty() && code.handed[0].type->kind == Type::Kind::Bool;
  UnseenCall call{.mayCheck = !takesStatus && !statesFact,
                  .isNamedLikeCheck = isCheck,
                  .mayNameKernels = !takesStatus && !isCheck};
  for (const HandedValue &handed : code.handed) {
    const Type *pointee = handed.type ? handed.type->element : nullptr;
    if (!handed.value->has(OnAddress))
      call.numbers.push_back(handed.value);
    else if (!pointee || !(pointee->isReal() || (pointee->isInteger() && pointee->size == 1)))
      call.mayTestRecord = !(code.callee && code.callee->returnType->isPointer());
  }
  return call;
}

} // namespace

bool isNamedLikeCheck(llvm::StringRef name) {
  return llvm::any_of(wordsOf(name), [](llvm::StringRef word) {
    // Macros and C functions often run their words together, as in `CUDACHECK` and `gpuErrchk`.
    return llvm::is_contained({"err", "error", "errors", "assert", "verify", "safe"}, word) ||
           word.starts_with("check") || word.starts_with("safecall") || word.ends_with("check") ||
           word.ends_with("chk") || word.ends_with("assert");
  });
}

bool isCallback(const HandedValue &handed) {
  const Type *callable = calledThrough(handed.type);
  return (callable && callable->isCallable) ||
         (handed.value->kind == Kind::Code && !handed.value->function->isKernel &&
          handed.value->function->origin == Function::Origin::User);
}

const Function *callbackIn(const HandedValue &handed) {
  const Type *callable = calledThrough(handed.type);
  return handed.value->kind == Kind::Code ? handed.value->function
         : callable                       ? callable->callOperator
                                          : nullptr;
}

void havocGlobals(Machine &machine, bool isInThisFile) {
  Memory::Globals &globals = machine.memory.globals;
  globals.mayExportedBeChanged = true;
  globals.mayAnyBeChanged |= isInThisFile;
  for (Object *object : std::vector(globals.objects)) {
    if (!(object->variable->isExported || isInThisFile) || object->variable->isConst)
      continue;
    // A pointer that is set is rarely changed again, and the sizes behind it are worth keeping.
    const Term address = machine.terms.address(object);
    const Object *held =
        object->type->isPointer()
            ? onlyObjectOf(machine.terms, machine.peek(address, object->type), machine.when)
            : nullptr;
    machine.loseTrackOf(address);
    machine.memory.forEachHeldValue(*object, [&](Term value) { machine.loseTrackOf(value); });
    if (!held || held->space == Space::Null)
      machine.havoc(address, nullptr);
  }
}

void touchUnseen(Machine &machine, Term address, Place place) {
  static const Type byte{.kind = Type::Kind::Record, .name = "bytes", .size = 1, .alignment = 1};
  if (address->has(OnAddress))
    machine.expose(address, nullptr, place);
  else
    machine.access(address, &byte, Step::Kind::Write, place);
}

void runUnseenCode(Machine &machine, const UnseenCode &code) {
  for (const HandedValue &handed : code.handed) {
    machine.expose(handed.value, handed.type, handed.place ? handed.place : code.place);
    noteEscapedFunctions(machine, handed);
  }
  if (code.mayUseCuda)
    machine.sync(Sync::Kind::Unseen, code.place);
  if (code.callee && code.callee->isNoReturn)
    return;
  machine.noteUnknown(code.reason, code.place, code.callee ? code.callee->name : "");
  machine.step(Step::Kind::Unresolved, code.place);
  if (machine.run)
    return;
  if (machine.isRecording() && code.mayUseCuda) {
    UnseenCall call = describeCall(code);
    static_cast<Event &>(call) = machine.event(code.place);
    machine.trace.unseenCalls.push_back(call);
  }
  havocGlobals(machine, /*isInThisFile=*/code.reason != Reason::MissingBody ||
                            (code.callee && code.callee->hasErrors) ||
                            llvm::any_of(code.handed, isCallback));
}

} // namespace cudalint
