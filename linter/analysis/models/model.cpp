#include "analysis/models/model.h"

#include "analysis/machine/unseen_code.h"
#include "analysis/models/small_values.h"
#include "analysis/resources.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringMap.h>
#include <llvm/Support/SaveAndRestore.h>

#include <map>

namespace cudalint {

// NOLINTBEGIN(cert-err58-cpp,bugprone-throwing-static-initialization): short names do not allocate.
const Type pointerCell{.kind = Type::Kind::Pointer, .size = 8, .alignment = 8};
const Type sizeCell{.kind = Type::Kind::Integer, .size = 8, .alignment = 8};
// With this name, what a launch reads of a caller's `dim3` is the value that the code has tested.
const Type extentCell{
    .kind = Type::Kind::Integer, .name = "unsigned int", .size = 4, .alignment = 4};
// NOLINTEND(cert-err58-cpp,bugprone-throwing-static-initialization)

namespace {

class Table {
public:
  Table() {
    for (const llvm::ArrayRef<Model> models : allModels())
      for (const Model &model : models)
        for (llvm::StringRef name : llvm::split(model.names, ' ')) {
          if (name.consume_back("*"))
            families.emplace_back(name, &model);
          else
            exact[name] = &model;
        }
  }

  const Model *find(llvm::StringRef name) const {
    llvm::StringRef plain = name;
    plain.consume_front("std::");
    plain.consume_front("__builtin_");
    plain.consume_back("_v2");
    for (const llvm::StringRef spelling : {name, plain})
      if (const Model *model = exact.lookup(spelling))
        return model;
    for (const auto &[prefix, model] : families)
      if (name.starts_with(prefix))
        return model;
    return nullptr;
  }

private:
  llvm::StringMap<const Model *> exact;
  std::vector<std::pair<llvm::StringRef, const Model *>> families;
};

llvm::SmallVector<HandedValue, 8> handedValuesOf(const ModelCall &call) {
  const auto &parameters = call.function.parameters;
  llvm::SmallVector<HandedValue, 8> handed;
  for (const auto [index, operand] : llvm::enumerate(call.operands))
    handed.push_back({call[index],
                      index < parameters.size() ? parameters[index]->type : operand.type,
                      operand.place});
  return handed;
}

Term callUnseen(ModelCall &call, Reason reason) {
  Machine &machine = call.machine;
  const Function &function = call.function;
  // A check whose body is missing is believed.
  if (!call.arguments.empty() && call.operands[0].type->kind == Type::Kind::Bool &&
      isNamedLikeCheck(function.name))
    machine.assume(call[0]);
  // An unseen function that makes a number of a size may well pad it, or test it. One that is
  // handed a buffer too, and answers with a number, works on that.
  const bool takesBuffer = llvm::any_of(call.operands, [](const Node &operand) {
    return operand.type->isPointer() && operand.type->element && operand.type->element->isReal();
  });
  if (!machine.run &&
      (function.returnType->kind == Type::Kind::Bool ||
       (function.returnType->isInteger() && (!takesBuffer || isNamedLikeCheck(function.name)))))
    for (const auto [argument, operand] : llvm::zip(call.arguments, call.operands))
      if (operand.type->isInteger() && argument->has(OnHost))
        machine.noteRemainder(argument, argument);
  const auto handed = handedValuesOf(call);
  call.waits = reason != Reason::Callback || function.returnType->isStatus ||
               llvm::any_of(handed, [&](const HandedValue &value) {
                 const Function *callback = callbackIn(value);
                 return isCallback(value) && !(callback && call.program.isPlainHostCode(callback));
               });
  runUnseenCode(machine, {reason, call.place(), handed, &function, /*mayUseCuda=*/call.waits});
  // Every call is taken to succeed, but nothing says what a check of that returns.
  if (!machine.run && !handed.empty() && handed.front().type->isStatus &&
      function.returnType->kind == Type::Kind::Bool)
    return machine.memory.unknown(Role::Carried, machine.memory.serial(), {}, function.returnType,
                                  call.place().spelling());
  return machine.unknown(function.returnType, call.place().spelling());
}

/// A system function with no model touches what it is handed, and no more.
Term callUnmodelled(ModelCall &call) {
  Machine &machine = call.machine;
  const Function &function = call.function;
  const bool isLibrary = function.returnType->isStatus;
  const bool takesValues =
      llvm::none_of(call.operands, [](const Node &operand) { return operand.type->isPointer(); });
  if (takesValues && !call.arguments.empty() && !isLibrary) {
    for (const Term argument : call.arguments)
      machine.readStatus(argument);
    return machine.pure(function.name, call.arguments, function.returnType);
  }
  const auto handed = handedValuesOf(call);
  if (!function.isDestructor && llvm::any_of(handed, isCallback))
    return callUnseen(call, Reason::Callback);
  if (const Term result = machine.run ? operateOnValues(call) : nullptr)
    return result;
  for (const auto &[value, type, place] : handed)
    machine.expose(value, type, place, isLibrary ? Use::By::Library : Use::By::Unseen);
  // Library calls may wait for the device, as the ones that return a number do.
  if (isLibrary)
    machine.sync(Sync::Kind::Unseen, call.place());
  call.waits = isLibrary;
  return machine.unknown(function.returnType, call.place().spelling());
}

Term applyUnless(Term fails, Handler handler, ModelCall &call) {
  if (fails->isFalse())
    return handler(call);
  const llvm::SaveAndRestore succeeds(
      call.machine.when, call.terms().both(call.machine.when, call.terms().negate(fails)));
  return handler(call);
}

} // namespace

std::vector<llvm::ArrayRef<Model>> allModels() {
  return {cLibraryModels(),      containerModels(),    cudaMemoryModels(),     cudaTransferModels(),
          cudaExecutionModels(), cudaLaunchModels(),   devicePropertyModels(), splitBarrierModels(),
          libcudacxxModels(),    asyncCopyModels(),    deviceModels(),         pytorchModels(),
          cubCollectiveModels(), cubAlgorithmModels(), cublasModels(),         cufftModels(),
          poolModels()};
}

const Type *ModelCall::pointee(size_t index) const {
  const Type *type =
      index < function.parameters.size() ? function.parameters[index]->type : operands[index].type;
  return type->element ? type->element : &sizeCell;
}

const Type *bytesCell(uint64_t size, bool isAligned) {
  static std::map<std::pair<uint64_t, bool>, Type> types;
  return &types
              .try_emplace({size, isAligned}, Type{.kind = Type::Kind::Record,
                                                   .name = "bytes",
                                                   .size = size,
                                                   .alignment = isAligned ? size : 1})
              .first->second;
}

void touchOperand(ModelCall &call, size_t index, Term pointer, Term bytes, bool isWrite,
                  Term stream) {
  Machine &machine = call.machine;
  if (bytes && machine.isRecording()) {
    Transfer made{machine.event(call.place()), &call.function};
    (isWrite ? made.target : made.source) = {pointer, bytes, &call.operands[index]};
    made.isOperand = true;
    machine.trace.transfers.push_back(made);
  }
  call.use(pointer, {.by = Use::By::Library,
                     .length = bytes,
                     .isWrite = isWrite,
                     .stream = stream,
                     .pointer = call.operands[index].place});
  if (isWrite)
    machine.havoc(pointer, nullptr);
}

Extents readExtents(Machine &machine, Term address) {
  Extents extents{};
  for (const auto [axis, extent] : llvm::enumerate(extents))
    extent = machine.observe(machine.peek(machine.terms.add(address, Int{4} * axis), &extentCell),
                             &extentCell);
  return extents;
}

Term applyModel(ModelCall &call) {
  static const Table table;
  const Function &function = call.function;
  // A name that the parser could not resolve may still be a known one, from a missing header.
  const bool mayHaveModel = function.origin != Function::Origin::User || !function.place;
  const Model *model = mayHaveModel ? table.find(function.qualifiedName) : nullptr;
  const Handler handler =
      model ? (call.arguments.size() >= model->fewestArguments ? model->handler : nullptr)
      : mayHaveModel && !call.arguments.empty() ? handleModelOf(function.name)
                                                : nullptr;
  if (model && function.returnType->isStatus)
    for (const auto [argument, operand] : llvm::zip(call.arguments, call.operands))
      call.machine.useHandle(argument, call.place(), operand.place);
  const Term fails = handler && resourceMadeBy(function.name)
                         ? call.machine.failsToAcquire(call.place())
                         : call.nothing();
  Term result = handler ? applyUnless(fails, handler, call) : nullptr;
  if (handler && !result && function.returnType->isStatus)
    call.machine.noteUnknown(Reason::UnmodelledCode, call.place(), function.name);
  if (!result)
    result = function.origin != Function::Origin::User ? callUnmodelled(call)
             : function.hasBody                        ? callUnseen(call, Reason::Recursion)
                                                       : callUnseen(call, Reason::MissingBody);
  // What is made for a variable that nothing declares goes to a place that is not known.
  if (const Object *holder = handler && function.returnType->isStatus && !call.arguments.empty()
                                 ? call[0]->object
                                 : nullptr;
      holder && holder->variable && holder->variable->isTemporary)
    call.machine.loseTrackOf(call[0]);
  if (function.isNoReturn && call.machine.run)
    call.trap();
  else if (function.isNoReturn)
    call.machine.stop(/*isFailure=*/call.arguments.empty() || !call[0]->is(0));
  if (!function.returnType->isStatus)
    return result;
  const Term status = call.machine.makeStatus(&function, call.place(), call.waits);
  // A query's answer is not always success, and not always an error either.
  if (llvm::StringRef(function.name).ends_with("Query") &&
      call.machine.trace.failing != Failing::Waits)
    return call.terms().choice(call.terms().isNonZero(call.machine.unknown(nullptr)),
                               call.terms().number(600), status);
  constexpr Int outOfMemory = 2; // cudaErrorMemoryAllocation
  return call.terms().choice(fails, call.terms().number(outOfMemory), status);
}

} // namespace cudalint
