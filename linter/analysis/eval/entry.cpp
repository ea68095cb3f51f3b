#include "analysis/eval/entry.h"

#include "analysis/eval/evaluator.h"
#include "analysis/eval/owners.h"
#include "analysis/limits.h"
#include "analysis/models/model.h"
#include "analysis/trace/pointers.h"
#include "model/variables.h"

#include <bitset>

namespace cudalint {
namespace {

Term argumentFor(Machine &machine, const Variable *parameter, Role role) {
  Memory &memory = machine.memory;
  Terms &terms = machine.terms;
  const Term value = memory.unknown(role, memory.serial(), {}, parameter->type, parameter->name);
  if (value->kind == Kind::Address)
    value->object->origin = parameter->place;
  // A number that is passed by constant reference is as much an input as one passed by value.
  if (const Type *type = parameter->type->element;
      value->kind == Kind::Address && parameter->type->isReference &&
      parameter->type->pointsToConst && type->isInteger())
    memory.record(*value->object,
                  {.kind = Write::Kind::Value,
                   .when = terms.truth(true),
                   .offset = terms.number(0),
                   .length = terms.number(type->size),
                   .value = memory.unknown(role, memory.serial(), {}, type, parameter->name),
                   .type = type});
  if (value->kind == Kind::Address && role == Role::Input && parameter->type->element)
    sizeCallersRange(machine, value, *parameter->type->element, parameter->name);
  return value;
}

/// Notes on which paths the caller gets a buffer that only plain variables hold otherwise.
void noteHandedOut(Machine &machine) {
  Terms &terms = machine.terms;
  llvm::DenseMap<const Object *, Term> &handedOut = machine.trace.handedOut;
  llvm::SmallPtrSet<const Object *, 8> heldElsewhere;
  for (const Object &holder : machine.trace.objects) {
    const bool isPlain = holder.isPlainLocalPointer() && !holder.variable->isTemporary;
    for (const Write &write : holder.writes) {
      if (write.kind != Write::Kind::Value || !write.value->has(OnAddress) || isPlain)
        continue;
      for (const Target &target : targetsOf(terms, write.value, write.when))
        if (!holder.isOutside) {
          heldElsewhere.insert(target.object);
        } else if (target.object && !target.object->isEscapedOnHost) {
          Term &when = handedOut.try_emplace(target.object, terms.truth(false)).first->second;
          when = terms.either(when, terms.both(write.when, target.when));
        }
    }
  }
  for (const Object *object : heldElsewhere)
    handedOut.erase(object);
}

/// Adds the object, and all that it leads to.
void addHeld(const Memory &memory, const Object &object,
             llvm::SmallPtrSetImpl<const Object *> &held) {
  if (held.insert(&object).second)
    memory.forEachHeldValue(object, [&](Term value) {
      forEachSubterm(value, OnAddress, [&](Term part) {
        if (part->kind == Kind::Address)
          addHeld(memory, *part->object, held);
      });
    });
}

void noteBlankResults(Machine &machine, const Object &result) {
  llvm::SmallPtrSet<const Object *, 16> held;
  addHeld(machine.memory, result, held);
  for (const Allocation &made : machine.trace.allocations)
    if (made.object->isBlank && !made.object->isEscaped && held.contains(made.object))
      machine.trace.blankResults.push_back(made.object);
}

void finishEntry(Machine &machine, const Frame &finished, Term returned) {
  Trace &trace = machine.trace;
  Memory &memory = machine.memory;
  trace.returns = machine.when;
  if (!returned->has(OnAddress) && !trace.allocations.empty())
    noteHandedOut(machine);
  machine.loseTrackOf(returned);
  // What outlives the entry point is its caller's to look after. Nothing outlives `main`.
  const bool isMain = finished.function->isMain();
  for (const Object &object : trace.objects) {
    const bool isGlobal = object.variable && object.variable->storage != Variable::Storage::Local;
    if (object.isOutside || object.isEscaped || (isGlobal && !isMain))
      memory.forEachHeldValue(object, [&](Term held) { machine.loseTrackOf(held); });
    else if (isGlobal)
      addHeld(memory, object, trace.heldAtEnd);
  }
  for (const auto &[variable, object] : finished.locals)
    addHeld(memory, *object, trace.heldAtEnd);
}

/// Every object ends, and so does one that it was copied or moved from.
void destroyConstructed(Evaluator &evaluator, const Function &constructor,
                        llvm::ArrayRef<Term> arguments) {
  const Function *destructor = destructorAfter(evaluator.program, constructor);
  if (!destructor)
    return;
  for (const Term object : arguments.take_front(constructor.copiesOrMoves() ? 2 : 1)) {
    // Its methods may have run meanwhile, and given back what it holds.
    evaluator.machine.memory.forEachHeldValue(
        *object->object, [&](Term held) { evaluator.machine.loseTrackOf(held); });
    evaluator.machine.sync(Sync::Kind::Unseen, destructor->place);
    Frame frame;
    evaluator.calls.enter(destructor, {object}, {}, frame);
  }
}

void callHostFunction(Evaluator &evaluator, const Function *function, Role role) {
  Machine &machine = evaluator.machine;
  llvm::SmallVector<Term, 8> arguments;
  for (const Variable *parameter : function->parameters)
    arguments.push_back(
        function->isMain() && arguments.empty()
            ? machine.terms.symbol(Role::ArgumentCount, "argc", {1, 64}, parameter->type)
            : argumentFor(machine, parameter, role));
  llvm::append_range(machine.trace.sources.arguments, arguments);
  if (function->result)
    arguments.push_back(argumentFor(machine, function->result, role));
  if (role == Role::Input && !function->isLambda && !function->copiesOrMoves())
    for (const auto [parameter, argument] : llvm::zip(function->parameters, arguments))
      adoptMembers(evaluator, *function, *parameter, argument,
                   std::bind_front(argumentFor, std::ref(machine)));
  Frame first;
  const Term returned = evaluator.calls.enter(function, arguments, {}, first);
  if (role == Role::Input && function->isConstructor)
    destroyConstructed(evaluator, *function, arguments);
  if (const Object *result = function->result ? pointee(arguments.back()) : nullptr)
    noteBlankResults(machine, *result);
  finishEntry(machine, first, returned);
}

/// Of the grid and of the block. Along any other axis, the threads would only repeat each other.
std::array<std::bitset<3>, 2> axesUsedBy(const Function *kernel, Program &program) {
  std::array<std::bitset<3>, 2> axes{0, 1};
  const auto addFrom = [&](const Function *function) {
    forEachNode(function->body, [&](const Node &node) {
      if (node.op == Op::Coordinate)
        axes[llvm::is_contained({Coordinate::ThreadIdx, Coordinate::BlockDim}, coordinateOf(node))]
            .set(axisOf(node));
    });
  };
  addFrom(kernel);
  llvm::for_each(program.reachableFrom(kernel), addFrom);
  return axes;
}

std::optional<Int> numberIn(const Node &expression) {
  const Node &plain = underConversions(expression);
  if (const Variable *named = loadedVariable(plain);
      named && named->isConst && named->initializer.op == Op::Store)
    return numberIn(named->initializer[1]);
  return plain.op == Op::Integer ? std::optional<Int>(plain.integer) : std::nullopt;
}

/// The number of an `assert(blockDim.x == 256)` in the kernel.
std::optional<Int> assertedExtent(const Function &kernel, unsigned axis) {
  std::optional<Int> found;
  const auto visit = [&](const auto &self, const Node &condition) -> void {
    const Node &test = underConversions(condition);
    for (const size_t side : {0U, 1U})
      if (test.op == Op::And)
        self(self, test[side]);
      else if (test.op == Op::Equal && underConversions(test[side]).op == Op::Coordinate &&
               coordinateOf(underConversions(test[side])) == Coordinate::BlockDim &&
               axisOf(underConversions(test[side])) == axis)
        found = numberIn(test[1 - side]);
  };
  forEachNode(kernel.body, [&](const Node &node) {
    if (node.op == Op::Assert)
      visit(visit, node[0]);
  });
  return found && Range{1, mostThreads[axis]}.contains(*found) ? found : std::nullopt;
}

void synthesizeLaunch(Evaluator &evaluator, const Function *kernel, Role role) {
  Machine &machine = evaluator.machine;
  Launch made{.sharedBytes = machine.terms.number(0),
              .stream = machine.memory.nullPointer(),
              .isSynthetic = true};
  made.place = kernel->place;
  const auto [gridAxes, blockAxes] = axesUsedBy(kernel, evaluator.program);
  const auto extent = [&](bool isUsed, const char *name, unsigned axis, Int most) {
    return isUsed ? machine.terms.symbol(Role::Havoc, std::string(name) + "xyz" [axis], { 1, most })
                  : machine.terms.number(1);
  };
  for (unsigned axis = 0; axis < 3; ++axis) {
    made.grid[axis] = extent(gridAxes[axis], "gridDim.", axis, UINT16_MAX);
    const std::optional<Int> asserted = assertedExtent(*kernel, axis);
    made.block[axis] = asserted ? machine.terms.number(*asserted)
                                : extent(blockAxes[axis], "blockDim.", axis, 1024);
  }
  for (const Variable *parameter : kernel->parameters) {
    made.arguments.push_back(argumentFor(machine, parameter, role));
    made.argumentPlaces.push_back(parameter->place);
  }
  evaluator.launches.launchEach(machine.terms.code(kernel), std::move(made));
}

} // namespace

void evaluateEntry(const Entry &entry, Program &program, Terms &terms, Budget &budget,
                   Trace &trace) {
  trace.entry = entry.function;
  trace.hasHiddenCallers = entry.hasHiddenCallers;
  trace.failing = entry.failing;
  trace.returns = terms.truth(true);
  Evaluator evaluator(program, terms, trace, budget);
  evaluator.slice = entry.slice;
  const int64_t allowed = budget.forEntry();
  const Role role = entry.hasHiddenCallers ? Role::Havoc : Role::Input;
  if (entry.function->isKernel)
    synthesizeLaunch(evaluator, entry.function, role);
  else
    callHostFunction(evaluator, entry.function, role);
  budget.chargeHost(allowed - evaluator.nodesLeft - evaluator.nodesAfterLaunch);
}

} // namespace cudalint
