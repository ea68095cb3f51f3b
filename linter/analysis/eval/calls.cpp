#include "analysis/eval/calls.h"

#include "analysis/eval/evaluator.h"
#include "analysis/eval/handover.h"
#include "analysis/limits.h"
#include "analysis/models/model.h"
#include "analysis/models/results.h"

#include "analysis/machine/unseen_code.h"
#include "analysis/trace/pointers.h"
#include "model/walk.h"
#include "model/words.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/SaveAndRestore.h>

namespace cudalint {
namespace {

bool isStream(const Type *type) {
  // A reference that is not const is where a new stream goes.
  const Type *passed = type->isReference && type->pointsToConst ? type->element : type;
  return passed->isPointer() && !passed->isReference && passed->element &&
         llvm::StringRef(passed->element->name).ends_with("CUstream_st");
}

/// Whether it is handed a buffer and a constant such as `BLOCK_SIZE`, which its own file cannot
/// see.
bool takesNamedSize(const Function &function, llvm::ArrayRef<Term> arguments,
                    llvm::ArrayRef<Node> operands) {
  const auto isNamedSize = [](const auto &passed) {
    const auto &[argument, operand] = passed;
    return argument->isConstant() && argument->value >= lanesPerWarp && operand.type->isInteger() &&
           !operand.type->isEnum && operand.place && !llvm::isDigit(operand.place.text().front());
  };
  return !function.isMethod &&
         llvm::any_of(function.parameters, std::mem_fn(&Variable::isRawPointer)) &&
         llvm::any_of(llvm::zip(arguments, operands), isNamedSize);
}

constexpr unsigned deepestCall = 48;

bool isActive(const Function *function, const Frame *frame) {
  return frame && (frame->function == function || isActive(function, frame->caller));
}

Term callUnseen(Machine &machine, Reason reason, const Node &call, const Function *callee,
                llvm::ArrayRef<Term> arguments, llvm::ArrayRef<Node> operands) {
  llvm::SmallVector<HandedValue, 8> handed;
  for (const auto [argument, operand] : llvm::zip(arguments, operands))
    handed.push_back({argument, operand.type, call.place});
  runUnseenCode(machine, {reason, call.place, handed, callee});
  return machine.unknown(call.type);
}

/// A helper calls every tensor by the name of its parameter. `path` starts with the caller's name.
std::string inCallersWords(llvm::StringRef call, llvm::StringRef path, const Frame &frame) {
  const llvm::StringRef own = call.take_while(isInName);
  const llvm::StringRef given = path.take_while(isInName);
  const bool isParameter = frame.caller && frame.function && !frame.function->isLambda &&
                           llvm::any_of(frame.function->parameters, [&](const Variable *parameter) {
                             return parameter->name == own;
                           });
  return isParameter && !given.empty() && path.drop_front(given.size()).starts_with("[")
             ? (given + call.drop_front(own.size())).str()
             : call.str();
}

} // namespace

Term Calls::enter(const Function *function, llvm::ArrayRef<Term> arguments, Place place,
                  Frame &callee) {
  callee.function = function;
  callee.caller = frame;
  callee.entry = when;
  callee.lifetimesBefore = machine.effects.lifetimes;
  const llvm::SaveAndRestore inFrame(frame, &callee);
  const llvm::SaveAndRestore deeper(callDepth, callDepth + 1);
  const llvm::SaveAndRestore onStack(
      machine.stack, machine.mode.isProbing ? machine.stack
                                            : &machine.trace.callSites.emplace_back(CallSite{
                                                  function, place, machine.stack,
                                                  machine.run && program.isAccessor(function)}));
  if (function->hasErrors)
    machine.noteUnknown(Reason::ParseError, function->place, function->name);
  if (function->hasErrors && !machine.run)
    havocGlobals(machine, /*isInThisFile=*/true);

  const auto bind = [&](const Variable *parameter, Term value) {
    machine.poke(terms.address(evaluator.storage.declare(parameter)), value, parameter->type);
    if (parameter->type->isStatus && !parameter->isUsed)
      machine.forEachStatus(value, [&](Status &status) { status.ignoredIn = function; });
    if (!isStream(parameter->type) || !parameter->place || parameter->name.empty() ||
        !machine.isRecording())
      return;
    const Term stream =
        parameter->type->isReference ? machine.peek(value, parameter->type->element) : value;
    // Other files' callers may pass another stream, where they can name the function.
    const bool isLocal = (!function->isExported || function->isInstantiation) &&
                         function->place.file == &program.module().files.front();
    machine.trace.handedStreams.push_back(
        {machine.event(parameter->place), parameter->name, /*isCurrent=*/false,
         /*isDefault=*/stream->is(perThreadHandle) || (isLocal && isDefaultStream(stream))});
  };
  for (const auto [index, parameter] : llvm::enumerate(function->parameters))
    bind(parameter, index < arguments.size() ? arguments[index] : machine.unknown(parameter->type));
  if (function->result && !arguments.empty()) {
    bind(function->result, arguments.back());
  } else if (function->returnType->kind != Type::Kind::Void) {
    callee.result =
        memory.create(machine.run ? Space::Local : Space::Host, function->name, function->place);
    callee.result->fill = Object::Fill::Unset;
  }
  const size_t firstJump = evaluator.control.jumps.size();
  evaluate(function->body);
  evaluator.control.land(Jump::Return, firstJump, callee.entry);
  if (!callee.result || when->isFalse())
    return nothing();
  return callee.result->writes.empty()
             ? machine.unknown(function->returnType)
             : machine.peek(terms.address(callee.result), function->returnType);
}

/// Recursion is followed only while constants decide it, which also shows how deep it goes.
bool Calls::mayRecurse(const Function *function) {
  unsigned depth = 1;
  bool isDecided = true;
  for (const Frame *active = frame; active; active = active->caller)
    if (active->function == function) {
      ++depth;
      isDecided &= active->entry == when;
    }
  const bool isFollowed =
      callDepth < deepestCall && (depth == 1 || (isDecided && depth <= (machine.run ? 12 : 2)));
  if (machine.run) {
    unsigned &deepest = machine.run->recursionDepths[function];
    deepest = isFollowed ? std::max(deepest, depth) : UINT_MAX;
  }
  return isFollowed;
}

/// Where the host's budget runs low, what is left of it goes to the code that uses CUDA.
bool Calls::isTooDear(const Function *function) {
  return !machine.run && evaluator.nodesLeft < evaluator.fewNodes && !function->isNoReturn &&
         function->origin == Function::Origin::User && !program.usesCuda(function) &&
         program.referencesOf(function).size() > 2;
}

/// Whether a function in another file may tell enough to pay for reading that file.
bool Calls::isWorthFollowing(const Function *function, llvm::ArrayRef<Term> arguments,
                             llvm::ArrayRef<Node> operands) {
  if (function->isNoReturn)
    return false;
  const bool takesHandle = llvm::any_of(function->parameters, [](const Variable *parameter) {
    return llvm::StringRef(parameter->type->name).starts_with("cudaArray");
  });
  // Its result decides which paths are those of a failure.
  if (function->returnType->kind == Type::Kind::Bool && !function->parameters.empty() &&
      function->parameters[0]->type->isStatus)
    return true;
  const bool makesOrTakesShape =
      function->returnType->name == "dim3" ||
      llvm::any_of(function->parameters, [](const Variable *parameter) {
        return parameter->isByAddress && parameter->type->element->name == "dim3";
      });
  const bool returnsAllocation = function->returnType->isPointer() && !function->isMethod &&
                                 llvm::StringRef(function->name).contains_insensitive("alloc");
  return machine.run || machine.trace.entry->isMain() || program.isDefinedHere(function) ||
         returnsAllocation || makesOrTakesShape || takesNamedSize(*function, arguments, operands) ||
         llvm::any_of(arguments, [&](Term argument) {
           const Object *object =
               argument->has(OnAddress) ? onlyObjectOf(terms, argument, when) : nullptr;
           // One that is handed a pointer to fill allocates. With an array, it makes a texture.
           const bool isToBeFilled =
               object && object->fill == Object::Fill::Unset && object->writes.empty() &&
               (takesHandle || (object->variable && object->variable->type->isPointer()));
           const auto isItsBuffer = [&](const TensorUse &use) { return use.buffer == object; };
           return isToBeFilled || (object && (object->allocator != Allocator::None ||
                                              llvm::any_of(machine.trace.tensorUses, isItsBuffer)));
         });
}

/// A getter is a better name for its result than the inner member that it reads.
void Calls::nameAfterGetter(Term result, const Function &getter, Place call) {
  // A macro's call is no name for each of the values that it reads.
  if (!call.text().contains(getter.name) && !getter.name.starts_with("operator"))
    return;
  const bool isLibrarys = getter.origin == Function::Origin::Library;
  const bool isOfOtherClass = getter.isMethod && !getter.isLambda && frame->function &&
                              getter.place.file != call.file &&
                              call.file == machine.trace.entry->place.file;
  for (const Term part :
       result->kind == Kind::Choice ? result->operands.drop_front() : llvm::ArrayRef(result))
    if (const Term read = isLibrarys ? part : unwrapped(part);
        read->kind == Kind::Opaque &&
        (isLibrarys ? read->name.ends_with("]") : isOfOtherClass && isInnerMember(read->name)))
      terms.rename(read, isLibrarys ? inCallersWords(call.spelling(), read->name, *frame)
                                    : call.spelling());
}

Term Calls::invoke(const Function *function, llvm::ArrayRef<Term> arguments, const Node &node,
                   llvm::ArrayRef<Node> operands) {
  if (when->isFalse())
    return nothing();
  const Function *definition = function->hasBody || isWorthFollowing(function, arguments, operands)
                                   ? program.definitionOf(function)
                                   : nullptr;
  if (definition && !machine.run && evaluator.slice && evaluator.slice->isDetour(definition)) {
    evaluator.slice->leaveOut(definition, machine.event(node.place));
    return machine.unknown(node.type);
  }
  if (definition && !definition->isKernel && !isTooDear(definition) && mayRecurse(definition)) {
    if (const Trace *own = evaluator.slice ? evaluator.slice->traceOf(definition) : nullptr;
        own && machine.isRecording())
      noteHandover(machine, *own, arguments, node.place);
    Frame callee;
    callee.isResultDropped = &node == dropped;
    const Term result = enter(definition, arguments, node.place, callee);
    if (function->isNoReturn)
      machine.stop(/*isFailure=*/true);
    if (node.place && !machine.run)
      nameAfterGetter(result, *definition, node.place);
    return result;
  }
  // A chain of plain calls can be too deep as well, and that is no recursion.
  if (definition && !definition->isKernel && !function->isNoReturn &&
      function->origin == Function::Origin::User && !isActive(definition, frame))
    return callUnseen(machine, machine.run ? Reason::KernelBudget : Reason::HostBudget, node,
                      function, arguments, operands);
  const auto launchKernel = [&](Term kernel, Launch made) {
    evaluator.launches.launchEach(kernel, std::move(made));
  };
  const auto trap = [&] { evaluator.control.jump(Jump::Trap, terms.truth(true)); };
  ModelCall call{machine, program, *function, node, arguments, operands, launchKernel, trap};
  const Term result = applyModel(call);
  // An allocator has just filled in the pointer that its first argument points to.
  if (call.allocated && !operands.empty()) {
    const Node &holder = underConversions(operands[0]);
    const Object *slot = onlyObjectOf(terms, arguments[0], when);
    if (holder.op == Op::Load && slot && slot->variable && slot->type->isPointer())
      evaluator.storage.name(
          call.allocated,
          {.op = Op::VariableAddress, .place = slot->variable->place, .variable = slot->variable},
          slot->type);
    else
      evaluator.storage.name(call.allocated, holder, holder.type->element);
  }
  return result;
}

Term Calls::call(const Node &node) {
  llvm::SmallVector<Term, 8> arguments;
  for (const Node &operand : node.operands)
    arguments.push_back(evaluate(operand));
  const Term result = invoke(node.function, arguments, node, node.operands);
  describeResult(machine, node, arguments, result);
  return result;
}

Term Calls::evaluateDropped(const Node &node) {
  const llvm::SaveAndRestore dropping(dropped, &underConversions(node));
  return evaluate(node);
}

Term Calls::callIndirect(const Node &node) {
  const Term callee = evaluate(node[0]);
  const llvm::ArrayRef<Node> operands = llvm::ArrayRef(node.operands).drop_front();
  llvm::SmallVector<Term, 8> arguments;
  for (const Node &operand : operands)
    arguments.push_back(evaluate(operand));
  const auto callEach = [&](const auto &self, Term target) -> Term {
    if (target->kind == Kind::Code)
      return invoke(target->function, arguments, node, operands);
    if (target->kind == Kind::Choice && target->depth < 8)
      return evaluator.control.branch(
          terms.given((*target)[0], when), [&] { return self(self, (*target)[1]); },
          [&] { return self(self, (*target)[2]); });
    return callUnseen(machine, Reason::IndirectCall, node, nullptr, arguments, operands);
  };
  return callEach(callEach, callee);
}

} // namespace cudalint
