// A launch evaluates its kernel for one symbolic thread, once for each shape of arguments.
#include "analysis/api/outside.h"
#include "analysis/eval/evaluator.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/Support/SaveAndRestore.h>

namespace cudalint {
namespace {

constexpr unsigned mostRunsOfOneLaunch = 6;
constexpr unsigned mostRunsOfOneKernel = 16; ///< Over all of its instantiations.
constexpr size_t mostMembersCompared = 64;
constexpr std::array<const char *, 3> axisNames{".x", ".y", ".z"};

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

void forEachScalar(const Type *type, uint64_t offset,
                   llvm::function_ref<void(uint64_t, const Type *)> visit) {
  if (type->kind == Type::Kind::Array && type->element->size > 0)
    for (uint64_t at = 0; at < std::min(type->size, 8 * type->element->size);
         at += type->element->size)
      forEachScalar(type->element, offset + at, visit);
  for (const Type::Field &field : type->fields)
    forEachScalar(field.type, offset + field.offset, visit);
  if (type->isIntegerLike())
    visit(offset, type);
}

} // namespace

void Evaluator::launch(const Node &node) {
  const Term kernel = evaluate(node[0]);
  Launch made;
  made.place = node.place;
  made.grid = readExtents(machine, evaluate(node[1]));
  made.block = readExtents(machine, evaluate(node[2]));
  made.sharedBytes = machine.observe(evaluate(node[3]), node[3].type);
  made.stream = evaluate(node[4]);
  made.streamPlace = node[4].place;
  for (const Node &argument : llvm::drop_begin(node.operands, 5)) {
    made.arguments.push_back(evaluate(argument));
    made.argumentPlaces.push_back(argument.place);
  }
  launchEach(kernel, std::move(made));
}

void Evaluator::launchEach(Term kernel, Launch made) {
  if (kernel->kind == Kind::Choice && kernel->depth < 16) {
    const auto arm = [&](size_t index) {
      launchEach((*kernel)[index], made);
      return nothing();
    };
    branch(terms.given((*kernel)[0], when), [&] { return arm(1); }, [&] { return arm(2); });
    return;
  }
  made.kernel = kernel->function;
  if (!when->isFalse())
    launchOne(std::move(made));
}

/// All that a kernel can learn from its launch. Two launches of one shape share a run.
std::vector<Term> Evaluator::shapeOfArguments(const Launch &made) {
  std::vector<Term> shape{terms.code(made.kernel), made.sharedBytes};
  llvm::append_range(shape, llvm::concat<const Term>(made.grid, made.block));
  const auto addContents = [&](const Object &object) {
    const auto isKnown = [](const Write &write) { return write.kind != Write::Kind::Unknown; };
    const auto last = llvm::find_if(llvm::reverse(object.writes), isKnown);
    const bool holdsRecord = object.type && (object.type->kind != Type::Kind::Real);
    if (holdsRecord && last != object.writes.rend())
      shape.push_back(
          terms.number(last->serial + (last == object.writes.rbegin() ? 0 : Int{1} << 40)));
  };
  const auto add = [&](Term value) {
    shape.push_back(value);
    forEachSubterm(value, OnAddress, [&](Term part) {
      if (part->kind == Kind::Address)
        addContents(*part->object);
    });
  };
  for (const auto [parameter, argument] : llvm::zip(made.kernel->parameters, made.arguments)) {
    if (!parameter->isByAddress)
      add(argument);
    else
      forEachScalar(parameter->type->element, 0,
                    [&, record = argument](uint64_t offset, const Type *type) {
                      if (shape.size() < made.arguments.size() + mostMembersCompared)
                        add(machine.peek(terms.add(record, offset), type));
                    });
  }
  for (const Object *object : globalObjects)
    if (object->space == Space::Constant && !object->variable->isConst)
      addContents(*object);
  return shape;
}

const KernelRun *Evaluator::runKernel(const Launch &made) {
  KernelRun &run = trace.runs.emplace_back();
  run.kernel = made.kernel;
  run.grid = made.grid;
  run.block = made.block;
  for (unsigned axis = 0; axis < 3; ++axis) {
    const auto last = [](Term extent, Int otherwise) {
      return extent->isConstant() ? std::max<Int>(extent->value - 1, 0) : otherwise;
    };
    run.threadIdx[axis] =
        made.block[axis]->is(1)
            ? nothing()
            : terms.symbol(Role::Thread, std::string("threadIdx") + axisNames[axis],
                           {0, last(made.block[axis], 1023)}, nullptr, axis);
    // A grid that was computed keeps its symbol even at one block, and with it the kernel's guards.
    run.blockIdx[axis] = made.grid[axis] == terms.number(1)
                             ? nothing()
                             : terms.symbol(Role::Block, std::string("blockIdx") + axisNames[axis],
                                            {0, last(made.grid[axis], UINT16_MAX)}, nullptr, axis);
  }

  const size_t mark = memory.mark();
  const size_t firstJump = jumps.size();
  std::vector<Term> arguments = made.arguments;
  for (const auto [parameter, argument] : llvm::zip(made.kernel->parameters, arguments))
    if (parameter->isByAddress) {
      Object *copy = memory.create(Space::Local, parameter->name, parameter->place);
      copy->type = parameter->type->element;
      copy->size = copy->type->size ? terms.number(copy->type->size) : nullptr;
      machine.copyContents(terms.address(copy), argument, copy->size);
      argument = terms.address(copy);
    }
  {
    const llvm::SaveAndRestore onDevice(machine.run, &run);
    const llvm::SaveAndRestore launched(machine.launchWhen, when);
    const llvm::SaveAndRestore everyThread(when, terms.truth(true));
    const llvm::SaveAndRestore ownStack(machine.stack, static_cast<const CallSite *>(nullptr));
    const llvm::SaveAndRestore ownFrames(frame, static_cast<Frame *>(nullptr));
    const llvm::SaveAndRestore ownBudget(stepsLeft, std::min(Budget::kernel, budget.forEntry()));
    const llvm::SaveAndRestore ownLoops(loopDepth, 0U);
    const llvm::SaveAndRestore ownShared(sharedObjects, decltype(sharedObjects)());
    dynamicSharedBytes = made.isImagined ? nullptr : made.sharedBytes;
    narrowPlaces.clear();
    widenings.clear();
    Frame kernelFrame;
    enter(made.kernel, arguments, {}, kernelFrame);
  }
  jumps.resize(firstJump);
  memory.rollBack(mark);
  return &run;
}

/// Tells the host's trace and memory what the kernel read and wrote.
void Evaluator::summarize(const Launch &made) {
  struct Touch {
    llvm::SmallVector<Term, 4> conditions;
    llvm::SmallVector<const Step *, 4> steps;
  };
  llvm::MapVector<std::pair<Object *, unsigned>, Touch> touched;
  bool writesUnknownMemory = !made.run || made.run->isPartial;
  for (const Step &step : made.run ? llvm::ArrayRef(made.run->steps) : llvm::ArrayRef<Step>()) {
    writesUnknownMemory |= (step.writes() && !step.object) || step.kind == Step::Kind::Unresolved;
    if (!step.isAccess() || !step.object || step.object->space == Space::Local ||
        step.object->space == Space::Shared)
      continue;
    Touch &touch = touched[{step.object, step.writes()}];
    const llvm::SmallVector<Term, 4> onHost(llvm::make_filter_range(
        conjuncts(step.when), [](Term part) { return !part->has(OnCoordinates | OnData); }));
    if (const Term condition = terms.all(onHost); !llvm::is_contained(touch.conditions, condition))
      touch.conditions.push_back(condition);
    touch.steps.push_back(&step);
  }
  for (const auto &[key, touch] : touched) {
    const auto [object, isWrite] = key;
    const llvm::SaveAndRestore entry(when, terms.both(when, terms.any(touch.conditions)));
    Use use{.by = Use::By::Kernel,
            .isWrite = isWrite != 0,
            .stream = made.stream,
            .launch = &made,
            .pointer = touch.steps[0]->place};
    use.place = made.place;
    machine.use(terms.address(object), use);
    const bool writesMembers =
        touch.steps.size() <= 8 &&
        llvm::all_of(touch.steps, [](const Step *step) { return step->offset->isConstant(); });
    for (const Step *step : llvm::ArrayRef(touch.steps)
                                .take_front(!isWrite        ? 0
                                            : writesMembers ? 8
                                                            : 1))
      machine.forget(terms.add(terms.address(object), writesMembers ? step->offset : nothing()),
                     writesMembers ? terms.number(step->bytes()) : nullptr);
  }
  if (!writesUnknownMemory)
    return;
  for (const auto [index, argument] : llvm::enumerate(made.arguments)) {
    const bool isDeclared = made.kernel && index < made.kernel->parameters.size();
    machine.expose(argument, isDeclared ? made.kernel->parameters[index]->type : nullptr,
                   made.place, Use::By::Kernel);
  }
}

void Evaluator::launchOne(Launch made) {
  ++machine.cudaEffects;
  if (made.kernel)
    if (const Function *definition = program.definitionOf(made.kernel))
      made.kernel = definition;
  if (machine.run || machine.isProbing) {
    machine.step(Step::Kind::Unresolved, made.place);
    for (const auto [index, argument] : llvm::enumerate(made.arguments)) {
      const Type *type = made.kernel && index < made.kernel->parameters.size()
                             ? made.kernel->parameters[index]->type
                             : nullptr;
      if (argument->has(OnAddress) && (!type || (type->isPointer() && !type->pointsToConst)))
        machine.forget(argument, nullptr);
    }
    return;
  }
  static_cast<Event &>(made) = machine.event(made.place);
  for (Term &extent : made.block)
    extent = settledBy(terms, extent, when);
  if (!made.kernel || (!made.kernel->hasBody && !made.kernel->isOmitted))
    machine.noteGap("launch of a kernel whose body is missing", made.place);
  if (made.kernel && made.kernel->hasBody && !machine.waitsMayFail &&
      made.arguments.size() == made.kernel->parameters.size()) {
    auto &[run, conditions] = runsByShape[shapeOfArguments(made)];
    const bool isNewCondition = conditions.add(made.when);
    made.isWorthChecking =
        run ? isNewCondition
            : ++runsBySite[{made.kernel, made.place.begin}] <= mostRunsOfOneLaunch &&
                  (++runsByKernel[made.kernel->place] <= mostRunsOfOneKernel);
    if (made.isWorthChecking && !run)
      run = runKernel(made);
    made.run = run;
  }
  summarize(trace.launches.emplace_back(std::move(made)));
}

void Evaluator::imagineLaunch(const Function *kernel, Role role) {
  Launch made;
  made.place = kernel->place;
  made.kernel = kernel;
  made.isImagined = true;
  made.sharedBytes = nothing();
  made.stream = memory.nullPointer();
  for (unsigned axis = 0; axis < 3; ++axis) {
    made.grid[axis] =
        terms.symbol(Role::Guess, std::string("gridDim") + axisNames[axis], {1, UINT16_MAX});
    made.block[axis] =
        terms.symbol(Role::Guess, std::string("blockDim") + axisNames[axis], {1, 1024});
  }
  for (const Variable *parameter : kernel->parameters) {
    made.arguments.push_back(entryArgument(parameter, role));
    made.argumentPlaces.push_back(parameter->place);
  }
  launchOne(std::move(made));
}

} // namespace cudalint
