#include "analysis/eval/launches.h"

#include "analysis/eval/evaluator.h"
#include "analysis/eval/kernel_effects.h"
#include "analysis/models/model.h"

#include "model/walk.h"
#include <llvm/Support/SaveAndRestore.h>

namespace cudalint {
namespace {

/// A larger record is compared by its last write.
constexpr size_t mostMembersCompared = 256;
constexpr size_t mostBytesCompared = 1024;

/// `value` without the arms that `known` rules out, as in a launch under `switch (blockSize)`.
Term settledBy(Terms &terms, Term value, Term known) {
  if (value->kind == Kind::Wrap)
    return terms.rebuild(value, settledBy(terms, (*value)[0], known));
  for (const Term fact : conjuncts(known))
    if (fact->kind == Kind::Equals && (*fact)[0] == value)
      return terms.number(fact->value);
  const Term condition = value->kind == Kind::Choice ? terms.given((*value)[0], known) : nullptr;
  return condition && condition->isConstant()
             ? settledBy(terms, (*value)[condition->isTrue() ? 1 : 2], known)
             : value;
}

bool isOfUnknownType(Term argument) {
  const Variable *holder = argument->kind == Kind::Address ? argument->object->variable : nullptr;
  return holder && holder->isTemporary && holder->type->isGuessed;
}

/// Also a member or an element of something that has no name.
bool isNameless(const Object &object) {
  return !object.variable &&
         (object.name.empty() || llvm::StringRef(".[").contains(object.name[0]));
}

/// Stops, and returns false, when `visit` does.
bool forEachScalar(const Type *type, uint64_t offset,
                   llvm::function_ref<bool(uint64_t, const Type *)> visit) {
  if (type->kind == Type::Kind::Array && type->element->size > 0 && !type->element->isReal())
    for (uint64_t at = 0; at < type->size; at += type->element->size)
      if (!forEachScalar(type->element, offset + at, visit))
        return false;
  return type->isIntegerLike() ? visit(offset, type)
                               : llvm::all_of(type->fields, [&](const Type::Field &field) {
                                   return forEachScalar(field.type, offset + field.offset, visit);
                                 });
}

} // namespace

void Launches::launch(const Node &node) {
  const Term kernel = evaluate(node[0]);
  Launch made;
  made.place = node.place;
  made.grid = readExtents(machine, evaluate(node[1]));
  forEachNode(node[1], [&](const Node &part) {
    if (part.variable && !part.variable->isTemporary && part.variable->type->name == "dim3")
      made.gridPlace = part.variable->place;
  });
  made.block = readExtents(machine, evaluate(node[2]));
  made.sharedBytes = machine.observe(evaluate(node[3]), node[3].type);
  made.stream = evaluate(node[4]);
  made.streamPlace = node[4].place;
  for (const Node &argument : llvm::drop_begin(node.operands, 5)) {
    made.arguments.push_back(evaluate(argument));
    made.argumentPlaces.push_back(argument.place);
    made.argumentTypes.push_back(underConversions(argument).type);
  }
  launchEach(kernel, std::move(made));
}

void Launches::launchEach(Term kernel, Launch made) {
  if (kernel->kind == Kind::Choice && kernel->depth < 16) {
    const auto arm = [&](size_t index) {
      launchEach((*kernel)[index], made);
      return nothing();
    };
    evaluator.control.branch(
        terms.given((*kernel)[0], when), [&] { return arm(1); }, [&] { return arm(2); });
    return;
  }
  made.kernel = kernel->function;
  if (!when->isFalse())
    launchOne(std::move(made));
}

/// All that a kernel can learn from its launch. Two launches with one signature share a run.
std::vector<Term> Launches::signatureOf(const Launch &made) {
  std::vector<Term> signature{terms.code(made.kernel), made.sharedBytes};
  llvm::append_range(signature, llvm::concat<const Term>(made.grid, made.block));
  const auto addContents = [&](const Object &object) {
    const auto isKnown = [](const Write &write) { return write.kind != Write::Kind::Unknown; };
    const auto last = llvm::find_if(llvm::reverse(object.writes), isKnown);
    const bool holdsRecord = object.type && (object.type->kind != Type::Kind::Real);
    if (holdsRecord && last != object.writes.rend())
      signature.push_back(
          terms.number(last->serial + (last == object.writes.rbegin() ? 0 : Int{1} << 40)));
  };
  const auto add = [&](Term value) {
    signature.push_back(value);
    forEachSubterm(value, OnAddress, [&](Term part) {
      if (part->kind == Kind::Address)
        addContents(*part->object);
    });
  };
  for (const auto [parameter, argument] : llvm::zip(made.kernel->parameters, made.arguments)) {
    const auto addMember = [&, record = argument](uint64_t offset, const Type *type) {
      add(machine.peek(terms.add(record, offset), type));
      return signature.size() < mostMembersCompared;
    };
    if (!parameter->isByAddress || parameter->type->element->size > mostBytesCompared ||
        !forEachScalar(parameter->type->element, 0, addMember))
      add(argument);
  }
  for (const Object *object : memory.globals.objects)
    if (object->space == Space::Constant && !object->variable->isConst)
      addContents(*object);
  return signature;
}

const KernelRun *Launches::runKernel(const Launch &made) {
  KernelRun &run = machine.trace.runs.emplace_back();
  run.kernel = made.kernel;
  run.grid = made.grid;
  run.block = made.block;
  for (unsigned axis = 0; axis < 3; ++axis) {
    const auto last = [](Term extent, Int otherwise) {
      return extent->isConstant() ? std::max<Int>(extent->value - 1, 0) : otherwise;
    };
    run.threadIdx[axis] = made.block[axis]->is(1)
                              ? nothing()
                              : terms.coordinate(Role::Thread, axis, last(made.block[axis], 1023));
    // A grid that was computed keeps its symbol even at one block, and with it the kernel's guards.
    run.blockIdx[axis] =
        made.grid[axis] == terms.number(1)
            ? nothing()
            : terms.coordinate(Role::Block, axis, last(made.grid[axis], UINT16_MAX));
  }
  run.dynamicSharedBytes = made.isSynthetic ? nullptr : made.sharedBytes;

  const size_t mark = memory.mark();
  const size_t firstJump = evaluator.control.jumps.size();
  std::vector<Term> arguments = made.arguments;
  for (const auto [parameter, argument] : llvm::zip(made.kernel->parameters, arguments))
    if (parameter->isByAddress) {
      Object *copy = memory.create(Space::Local, parameter->name, parameter->place);
      copy->type = parameter->type->element;
      copy->size = copy->type->size ? terms.number(copy->type->size) : nullptr;
      machine.copyContents(terms.address(copy), argument, copy->size);
      argument = terms.address(copy);
    }
  machine.asThreadOf(run, [&] {
    const llvm::SaveAndRestore ownFrames(evaluator.calls.frame, static_cast<Frame *>(nullptr));
    const llvm::SaveAndRestore ownBudget(evaluator.nodesLeft, Budget::forLaunch);
    const llvm::SaveAndRestore ownLoops(evaluator.loops.depth, 0U);
    evaluator.operators.beginKernel();
    Frame kernelFrame;
    evaluator.calls.enter(made.kernel, arguments, {}, kernelFrame);
    evaluator.budget.chargeRun(made.kernel->place, Budget::forLaunch - evaluator.nodesLeft);
  });
  evaluator.control.jumps.resize(firstJump);
  memory.rollBack(mark);
  return &run;
}

void Launches::findRun(Launch &made) {
  Earlier &earlier = bySignature[signatureOf(made)];
  const bool isNewCondition = earlier.conditions.add(made.when);
  made.isDistinct = earlier.run ? isNewCondition
                                : kernelsRun.insert(made.kernel).second ||
                                      evaluator.budget.affordsAnotherRun(made.kernel->place);
  if (made.isDistinct && !earlier.run)
    earlier.run = runKernel(made);
  made.run = earlier.run;
}

void Launches::launchOne(Launch made) {
  ++machine.effects.cuda;
  if (!machine.run)
    evaluator.nodesLeft += std::exchange(evaluator.nodesAfterLaunch, 0);
  if (made.kernel)
    if (const Function *definition = program.definitionOf(made.kernel))
      made.kernel = definition;
  if (machine.run || machine.mode.isProbing) {
    machine.step(Step::Kind::Unresolved, made.place);
    if (machine.run)
      machine.noteUnknown(Reason::LaunchFromKernel, made.place);
    for (const auto [index, argument] : llvm::enumerate(made.arguments)) {
      const Type *type = made.kernel && index < made.kernel->parameters.size()
                             ? made.kernel->parameters[index]->type
                             : nullptr;
      if (argument->has(OnAddress) && (!type || (type->isPointer() && !type->pointsToConst)))
        machine.havoc(argument, nullptr);
    }
    return;
  }
  // A launch that names no kernel has converted nothing, and a value of unknown type may be a
  // pointer.
  if (made.kernel)
    for (auto [parameter, argument] : llvm::zip(made.kernel->parameters, made.arguments)) {
      if (parameter->type->isPointer() && !parameter->isByAddress && isOfUnknownType(argument))
        argument = machine.unknown(parameter->type);
      else if (parameter->isRawPointer() && argument->isVariable() && argument->has(OnHost))
        argument = machine.pure("buffer", {argument}, parameter->type);
    }
  for (const auto [argument, place] : llvm::zip(made.arguments, made.argumentPlaces))
    if (llvm::StringRef owner = place.text();
        pointee(argument) && isNameless(*argument->object) && owner.consume_back(".get()"))
      argument->object->name = owner.str();
  // A buffer that came from code which was not followed goes by the kernel's name for it.
  if (made.kernel)
    for (const auto [parameter, argument] : llvm::zip(made.kernel->parameters, made.arguments))
      if (argument->kind == Kind::Address && isNameless(*argument->object))
        argument->object->name = parameter->name;
  machine.useHandle(made.stream, made.place, made.streamPlace);
  for (const auto [argument, place] : llvm::zip(made.arguments, made.argumentPlaces))
    machine.useHandle(argument, made.place, place);
  static_cast<Event &>(made) = machine.event(made.place);
  for (Term &extent : made.block)
    extent = settledBy(terms, extent, when);
  if (made.kernel)
    for (auto [extent, declared] : llvm::zip(made.block, made.kernel->blockExtents))
      extent = terms.number(declared);
  // With `__block_size__`, a launch counts clusters rather than blocks.
  if (made.kernel && !made.kernel->blockExtents.empty())
    made.cluster = {};
  else if (made.kernel)
    llvm::copy(made.kernel->clusterExtents, made.cluster.begin());
  if (made.kernel && made.kernel->hasBody && machine.trace.failing == Failing::Nothing &&
      made.arguments.size() == made.kernel->parameters.size() &&
      (!evaluator.slice || evaluator.slice->covers(made.kernel)))
    findRun(made);
  applyKernelEffects(machine, machine.trace.launches.emplace_back(std::move(made)));
}

} // namespace cudalint
