#include "analysis/eval/evaluator.h"

#include "analysis/machine/unseen_code.h"
#include "analysis/models/model.h"
#include "analysis/models/ptx.h"
#include "analysis/models/results.h"
#include "analysis/models/small_values.h"
#include "model/walk.h"

#include <llvm/Support/xxhash.h>

namespace cudalint {
namespace {

/// Deeper terms come from hashes and long accumulations, and would only slow every question down.
constexpr unsigned deepestTerm = 96;

/// Those that a function names other than to store in them.
struct ReadVariables : llvm::DenseSet<const Variable *> {
  explicit ReadVariables(const Function &function) {
    forEachNode(function.body, [&](const Node &node) {
      for (const Node &operand : llvm::ArrayRef(node.operands).drop_front(node.op == Op::Store))
        if (operand.op == Op::VariableAddress)
          insert(operand.variable);
    });
  }
};

} // namespace

EvaluatorPart::EvaluatorPart(Evaluator &evaluator)
    : evaluator(evaluator), program(evaluator.program), machine(evaluator.machine),
      terms(machine.terms), memory(machine.memory), when(machine.when) {}

Term EvaluatorPart::evaluate(const Node &node) { return evaluator.evaluate(node); }
Term EvaluatorPart::condition(const Node &node) { return evaluator.condition(node); }

Evaluator::Evaluator(Program &program, Terms &terms, Trace &trace, Budget &budget)
    : program(program), budget(budget), machine(terms, trace),
      nodesLeft(std::min(budget.forEntry(), budget.untilFirstLaunch)),
      nodesAfterLaunch(budget.forEntry() - nodesLeft), fewNodes(nodesLeft / 2), terms(terms) {
  terms.takeWork();
}

bool Evaluator::spend() {
  constexpr int64_t operandsPerNode = 16;
  ++nodesEvaluated;
  nodesLeft -= 1 + (terms.takeWork() / operandsPerNode);
  if (nodesLeft > 0)
    return true;
  if (machine.run) {
    machine.run->isPartial = true;
    machine.noteUnknown(Reason::KernelBudget, machine.run->kernel->place);
  } else {
    machine.trace.isPartial = true;
    machine.noteUnknown(Reason::HostBudget, machine.trace.entry->place, machine.trace.entry->name);
  }
  machine.when = terms.truth(false);
  return false;
}

Term Evaluator::evaluate(const Node &node) {
  if (machine.when->isFalse() || !spend())
    return nothing();
  const Term value = dispatch(node);
  return value->depth > deepestTerm && !value->has(OnAddress) ? machine.unknown(node.type) : value;
}

Term Evaluator::condition(const Node &node) {
  const Term value = evaluate(node);
  machine.testStatus(value);
  return terms.given(terms.isNonZero(value), machine.when);
}

Term Evaluator::dispatch(const Node &node) {
  switch (node.op) {
  case Op::Nothing:
    break;
  case Op::Unknown:
  case Op::Pure:
    return unknownCode(node);
  case Op::Integer:
    return node.type->isPointer() ? machine.memory.nullPointer()
                                  : machine.observe(terms.number(node.integer), node.type);
  case Op::SizeOfPointer:
    return terms.shaped(node.integer, Shape::SizeOfPointer, {});
  case Op::Real:
    return terms.real(realValue(node.integer));
  case Op::String: {
    Object *&text = strings[&node];
    if (!text)
      text = machine.memory.create(Space::Constant, node.text, node.place);
    return terms.address(text);
  }
  case Op::VariableAddress:
    return terms.address(storage.objectOf(node.variable));
  case Op::FunctionAddress:
    return terms.code(node.function);
  case Op::Coordinate:
    return operators.coordinate(node);
  case Op::Load:
    return load(node);
  case Op::Store:
    return store(node);
  case Op::Update:
    return update(node);
  case Op::OldValue:
    return oldValues.back();
  case Op::Copy:
    return copy(node);
  case Op::Clear:
    machine.clear(evaluate(node[0]), terms.number(node.type->size));
    break;
  case Op::Member:
    return node.integer == 0 ? evaluate(node[0]) : terms.add(evaluate(node[0]), node.integer);
  case Op::Element:
  case Op::Difference:
    return operators.element(node);
  case Op::Convert:
    return operators.convert(node);
  case Op::Not:
    return terms.negate(condition(node[0]));
  case Op::Less:
  case Op::LessEqual:
  case Op::Greater:
  case Op::GreaterEqual:
  case Op::Equal:
  case Op::NotEqual:
    return operators.comparison(node);
  case Op::And:
    return control.branch(
        condition(node[0]), [&] { return condition(node[1]); }, [&] { return terms.truth(false); });
  case Op::Or:
    return control.branch(
        condition(node[0]), [&] { return terms.truth(true); }, [&] { return condition(node[1]); });
  case Op::Call:
    return calls.call(node);
  case Op::CallIndirect:
    return calls.callIndirect(node);
  case Op::Launch:
    launches.launch(node);
    break;
  case Op::New:
    return allocate(node);
  case Op::Delete:
    machine.release(evaluate(node[0]), node.integer ? Allocator::NewArray : Allocator::New,
                    node.integer ? "delete[]" : "delete", node.place);
    break;
  case Op::Sequence: {
    Term last = nothing();
    for (const Node &part : node.operands)
      last = evaluate(part);
    return last;
  }
  case Op::Scope:
    return control.scope(node);
  case Op::Defer:
    control.defer(node);
    break;
  case Op::Declare:
    if (Object *local = storage.declare(node.variable); machine.run && !node.variable->isTemporary)
      local->setBy = terms.truth(false);
    break;
  case Op::Discard:
    return discard(node);
  case Op::If:
    return control.choose(node);
  case Op::Loop:
    loops.loop(node, 0);
    break;
  case Op::Labeled:
    control.labeled(node);
    break;
  case Op::Jump:
    control.jump(node.integer, terms.truth(true));
    break;
  case Op::Switch:
    control.switchOn(node);
    break;
  case Op::Return:
    control.returnFrom(node);
    break;
  case Op::Try:
    control.attempt(node);
    break;
  case Op::Throw:
    control.raise(node);
    break;
  case Op::Assembly:
    return assembly(node);
  case Op::Assert:
    return assertion(node);
  default:
    return operators.arithmetic(node);
  }
  return nothing();
}

Term Evaluator::load(const Node &node) {
  const Term address = evaluate(node[0]);
  if (const Variable *named = node[0].variable; machine.run && named && named->isConst &&
                                                named->storage == Variable::Storage::Global &&
                                                named->type == node.type)
    return machine.peek(address, node.type);
  // A host that polls volatile memory is waiting for the device in its own way.
  if (node.integer && !machine.run)
    machine.sync(Sync::Kind::Unseen, node.place);
  const Term value = machine.read(address, node.type, node.place, node.integer != 0);
  if (!machine.run && value->kind == Kind::Address && value->object->isOutside &&
      value->object->space == Space::Unknown)
    if (const OwnedMember *member = program.members.at(node[0]); member && member->isAlwaysSo) {
      value->object->member = member;
      value->object->space = member->resource.space;
      value->object->origin = member->allocation;
    }
  return value;
}

Term Evaluator::allocate(const Node &node) {
  Object *object =
      machine.allocate(Space::Host, node.integer ? Allocator::NewArray : Allocator::New,
                       machine.observe(evaluate(node[0]), node[0].type), node.place);
  if (machine.run && node.text.empty())
    object->setBy = terms.truth(false);
  return terms.address(object);
}

Term Evaluator::assembly(const Node &node) {
  llvm::SmallVector<Term, 8> operands;
  for (const Node &operand : node.operands)
    operands.push_back(evaluate(operand));
  if (runPtx(machine, node, operands))
    control.jump(Jump::Trap, terms.truth(true));
  return nothing();
}

/// Evaluates what an assignment stores. A shuffle's result that is combined with something else
/// there is used by every lane, whichever lane it came from.
Term Evaluator::assigned(const Node &node, bool accumulates) {
  const size_t firstStep = machine.run ? machine.run->steps.size() : 0;
  const Term value = evaluate(node);
  if (machine.run && machine.run->steps.size() > firstStep) {
    Step &last = machine.run->steps.back();
    if (last.kind == Step::Kind::Warp && last.stack == machine.stack &&
        last.place != underConversions(node).place)
      last.isDirected = false;
  }
  // So is one that comes through a variable or a wrapper, and is added on under no further test.
  if (machine.run && accumulates && value->has(OnExchange) && value->kind != Kind::Choice)
    for (const Term operand : value->operands)
      if (const auto held = machine.heldResults.find(operand); held != machine.heldResults.end())
        if (Step &shuffle = machine.run->steps[held->second]; shuffle.when == machine.when)
          shuffle.isDirected = false;
  return value;
}

/// What comes from a lane that is not there, or from shared memory that nothing has set, does no
/// harm until it is used.
void Evaluator::putAside(Term value, const Node &source) {
  std::vector<Step> &steps = machine.run->steps;
  if (source.op == Op::Load && value->isVariable() && !steps.empty() &&
      steps.back().kind == Step::Kind::Read && steps.back().place == source.place &&
      steps.back().object && steps.back().object->space == Space::Shared)
    machine.heldResults[value] = steps.size() - 1;
  else if (source.op != Op::Call)
    return;
  if (const auto held = machine.heldResults.find(value); held != machine.heldResults.end())
    if (Step &step = steps[held->second]; !step.usedWhen)
      step.usedWhen = nothing();
}

/// Whether the host stores a call's result in an integer that it never looks at.
bool Evaluator::isUnreadResult(const Node &store) {
  return !machine.run && store[0].op == Op::VariableAddress && store[1].op == Op::Call &&
         store[0].variable->storage == Variable::Storage::Local && store[1].type->isInteger() &&
         calls.frame && calls.frame->function &&
         !program.derived<ReadVariables>(*calls.frame->function).contains(store[0].variable);
}

Term Evaluator::store(const Node &node) {
  const auto isTarget = [&](const Node &part) { return part.variable == node[0].variable; };
  const Term value =
      isUnreadResult(node)
          ? calls.evaluateDropped(node[1])
          : assigned(node[1], !machine.heldResults.empty() && node[0].op == Op::VariableAddress &&
                                  anyNode(node[1], isTarget));
  if (machine.run && machine.isRecording() && node[0].op == Op::VariableAddress &&
      node[0].variable->storage == Variable::Storage::Local)
    putAside(value, underConversions(node[1]));
  const Term address = evaluate(node[0]);
  storage.name(value, node[0], node[1].type);
  machine.write(address, value, node[1].type, node.place);
  return address;
}

Term Evaluator::update(const Node &node) {
  const Type *type = node[1].type;
  const Term address = evaluate(node[0]);
  const Term old = machine.read(address, type, node.place);
  oldValues.push_back(old);
  const Term value = assigned(node[1], /*accumulates=*/true);
  oldValues.pop_back();
  machine.write(address, value, type, node.place, /*isUpdate=*/true);
  return node.integer ? old : address;
}

Term Evaluator::copy(const Node &node) {
  const Term source = evaluate(node[1]);
  const Term target = evaluate(node[0]);
  machine.access(source, node.type, Step::Kind::Read, node[1].place);
  const Type *first = firstMemberOf(node.type);
  const Object *object = onlyObjectOf(terms, target, machine.when);
  const bool isSeenByOthers = machine.run && !(object && object->space == Space::Local);
  machine.access(target, node.type, Step::Kind::Write, node[0].place,
                 isSeenByOthers && !first->isAggregate() ? machine.peek(source, first) : nullptr);
  machine.copyContents(target, source, node.type->size ? terms.number(node.type->size) : nullptr);
  return target;
}

Term Evaluator::unknownCode(const Node &node) {
  llvm::SmallVector<Term, 4> parts;
  for (const Node &operand : node.operands)
    parts.push_back(evaluate(operand));
  if (node.op == Op::Pure) {
    for (const Term part : parts)
      machine.readStatus(part);
    // An extent of a caller's object is an input as the object is, on the host and in a kernel.
    if (node.integer != 0 && parts[0]->role == Role::Input)
      return machine.memory.unknown(Role::Input, llvm::xxh3_64bits(node.text) + parts[0]->id, {},
                                    node.type, node.place.spelling());
    // With no parts it is a made-up template argument: one value, but never evidence.
    return parts.empty() ? machine.memory.unknown(Role::Carried, llvm::xxh3_64bits(node.text), {},
                                                  node.type, node.text)
                         : machine.pure(node.text, parts, node.type);
  }
  if (const Term result = node.function ? callPool(machine, node, parts) : nullptr)
    return result;
  llvm::SmallVector<HandedValue, 4> handed;
  for (const auto [part, operand] : llvm::zip(parts, node.operands))
    handed.push_back({part, operand.type, node.place});
  if (const auto reason = static_cast<Reason>(node.integer); reason != Reason::None)
    runUnseenCode(machine, {reason, node.place, handed});
  else
    for (const auto &[value, type, place] : handed)
      machine.expose(value, type, place);
  const Term result = machine.unknown(node.type, node.place.spelling());
  if (node.function)
    describeResult(machine, node, parts, result);
  return result;
}

Term Evaluator::discard(const Node &node) {
  machine.forEachStatus(calls.evaluateDropped(node[0]), [&](Status &status) {
    if (node.integer)
      status.isVoided = true;
    else if (machine.isRecording())
      status.drop = machine.event(node.place);
  });
  return nothing();
}

Term Evaluator::assertion(const Node &node) {
  const Term holds = condition(node[0]);
  // In a kernel it is no bound: a release build has no check, and a debug build dies.
  if (machine.run)
    machine.step(Step::Kind::Assert, node.place)->value = holds;
  else if (holds->isFalse())
    machine.stop(/*isFailure=*/true);
  else
    machine.assume(holds);
  return nothing();
}

} // namespace cudalint
