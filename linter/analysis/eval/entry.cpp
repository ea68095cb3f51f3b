#include "analysis/eval/entry.h"

#include "analysis/eval/evaluator.h"
#include "model/walk.h"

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
  return value;
}

void finishEntry(Machine &machine, const Frame &finished, Term returned) {
  Trace &trace = machine.trace;
  Memory &memory = machine.memory;
  trace.returns = machine.when;
  machine.loseTrackOf(returned);
  const auto hold = [&](const auto &self, const Object &object) -> void {
    if (trace.heldAtEnd.insert(&object).second)
      memory.forEachHeldValue(object, [&](Term held) {
        forEachSubterm(held, OnAddress, [&](Term part) {
          if (part->kind == Kind::Address)
            self(self, *part->object);
        });
      });
  };
  // What outlives the entry point is its caller's to look after. Nothing outlives `main`.
  const bool isMain = finished.function->isMain();
  for (const Object &object : trace.objects) {
    const bool isGlobal = object.variable && object.variable->storage != Variable::Storage::Local;
    if (object.isOutside || object.isEscaped || (isGlobal && !isMain))
      memory.forEachHeldValue(object, [&](Term held) { machine.loseTrackOf(held); });
    else if (isGlobal)
      hold(hold, object);
  }
  for (const auto &[variable, object] : finished.locals)
    hold(hold, *object);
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
  Frame first;
  const Term returned = evaluator.calls.enter(function, arguments, {}, first);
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
    made.block[axis] = extent(blockAxes[axis], "blockDim.", axis, 1024);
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
  trace.returns = terms.truth(true);
  Evaluator evaluator(program, terms, trace, budget);
  evaluator.machine.mode.waitsMayFail = entry.waitsMayFail;
  const int64_t allowed = evaluator.nodesLeft;
  const Role role = entry.hasHiddenCallers ? Role::Havoc : Role::Input;
  if (entry.function->isKernel)
    synthesizeLaunch(evaluator, entry.function, role);
  else
    callHostFunction(evaluator, entry.function, role);
  budget.chargeHost(allowed - evaluator.nodesLeft);
}

} // namespace cudalint
