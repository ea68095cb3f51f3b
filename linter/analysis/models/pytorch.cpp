// What the PyTorch stand-in asks of the analysis. See frontend/headers/followed/torch/primitives.h.
#include "analysis/models/model.h"

#include <llvm/Support/SaveAndRestore.h>

namespace cudalint {
namespace {

/// The other side of a test `value == other`. Null for any other test.
Term otherSideOf(Term test, Term value) {
  const Term sum = test->kind == Kind::Equals && test->value == 0 ? (*test)[0] : nullptr;
  if (!sum || sum->kind != Kind::Sum || sum->operands.size() != 2 ||
      sum->coefficients[0] != -sum->coefficients[1])
    return nullptr;
  for (const size_t side : {0U, 1U})
    if (unwrapped((*sum)[side]) == value)
      return unwrapped((*sum)[1 - side]);
  return nullptr;
}

/// The path condition, with each check so far that bears on `value`.
Term knowledgeOf(Machine &machine, Term value) {
  Terms &terms = machine.terms;
  llvm::SmallVector<Term, 4> variables(terms.hostVariables(value));
  // What is known of an equal value, such as another tensor's type, holds for this one.
  for (const Fact &fact : machine.trace.facts)
    for (const Term test : conjuncts(fact.holds))
      if (const Term other = otherSideOf(test, value))
        variables.push_back(other);
  const auto bearsOnIt = [&](Term condition) {
    return llvm::any_of(terms.hostVariables(condition),
                        [&](Term variable) { return llvm::is_contained(variables, variable); });
  };
  llvm::SmallVector<Term, 4> known{machine.when};
  for (const Fact &fact : machine.trace.facts)
    if (bearsOnIt(fact.holds))
      known.push_back(terms.given(fact.holds, machine.when));
  return terms.all(known);
}

/// The one number that `known` leaves `value` to be, or null.
Term onlyValue(Terms &terms, Term value, Term known) {
  if (value->kind == Kind::Choice) {
    const Term condition = terms.given((*value)[0], known);
    if (condition->isConstant())
      return onlyValue(terms, (*value)[condition->isTrue() ? 1 : 2], known);
  }
  if (value->isCondition() || Range{0, 1}.contains(value->range)) {
    const Term holds = terms.given(terms.isNonZero(value), known);
    if (holds->isConstant())
      return holds;
  }
  Substitution equalities(terms);
  for (const Term part : conjuncts(known))
    if (part->kind == Kind::Equals && unwrapped((*part)[0])->isVariable())
      equalities.set(unwrapped((*part)[0]), terms.number(part->value));
  Term settled = equalities(value);
  for (const Term part : conjuncts(known))
    if (const Term other = otherSideOf(part, value); other && !settled->isConstant())
      settled = equalities(other);
  return settled->isConstant() ? settled : nullptr;
}

Term knownValue(ModelCall &call) {
  if (call[0]->isConstant())
    return call[0];
  const Term only = onlyValue(call.terms(), call[0], knowledgeOf(call.machine, call[0]));
  return only ? only : call[1];
}

Term stopIfRuledOut(ModelCall &call) {
  if (knowledgeOf(call.machine, call.machine.when)->isFalse())
    call.machine.stop(/*isFailure=*/true);
  return call.nothing();
}

/// Memory calls what it finds behind a tensor `x[0][...]`.
llvm::StringRef tensorBehind(llvm::StringRef name) {
  while (name.consume_back("[...]") || name.consume_back("[0]")) {
  }
  return name;
}

Term nameSize(ModelCall &call) {
  const Term size = call[0];
  const llvm::StringRef tensor = tensorBehind(size->name);
  if (size->kind == Kind::Opaque && call[1]->isConstant() && !tensor.empty() &&
      tensor != size->name)
    call.terms().rename(size,
                        tensor.str() +
                            (call[1]->value < 0 ? ".numel()" : ".size(" + toString(call[1]) + ")"));
  return size;
}

/// `x` in the user's `x.data_ptr<T>()`, which is being evaluated. Empty for any other call.
llvm::StringRef tensorAsked(Machine &machine) {
  const Place call = machine.event({}).place;
  const llvm::StringRef callee = call ? call.text().rsplit('(').first.split('<').first : "";
  const size_t member = callee.find_last_of(".-");
  return member == llvm::StringRef::npos ? "" : callee.take_front(member).rtrim();
}

/// Whether the user's function that is running only gets the pointer for its caller.
bool isInHelper(ModelCall &call) {
  const CallSite *site = call.machine.stack;
  while (site && site->callee->origin != Function::Origin::User)
    site = site->caller;
  return site && site->caller && site->callee->returnType->isPointer();
}

Term nameBuffer(ModelCall &call) {
  for (const Target &target : call.machine.targets(call[0])) {
    Object *buffer = target.object;
    if (!buffer)
      continue;
    // The members of a record from outside would count as inputs, and elements are data.
    if (buffer->size && !buffer->type && call.pointee(0)->size > 0 &&
        !(buffer->isOutside && call.pointee(0)->isAggregate()))
      buffer->type = call.pointee(0);
    if (!buffer->name.empty() && !(buffer->isOutside && buffer->name.ends_with("]")))
      continue;
    // A helper has its own name for the tensor, and a macro may have none.
    const llvm::StringRef asked = tensorAsked(call.machine);
    const llvm::StringRef given = tensorBehind(buffer->name);
    const bool isAskedBetter = !asked.empty() && !asked.contains('\n') &&
                               (given.empty() || asked.starts_with(given) || !isInHelper(call));
    buffer->name = (isAskedBetter ? asked : given).str();
  }
  return call[0];
}

/// A tensor frees its own memory.
Term allocateBuffer(ModelCall &call) {
  return call.terms().address(
      call.machine.allocate(call[1]->isTrue() ? Space::Device : Space::Unknown,
                            Allocator::Container, call.number(0), call.place()));
}

/// Each type that the code gives the caller's buffer makes one of another size.
Term sizeInputBuffer(ModelCall &call) {
  Machine &machine = call.machine;
  Object *given = onlyObjectOf(call.terms(), call[0], machine.when);
  if (!given || !given->isOutside || given->fill != Object::Fill::Input || given->size)
    return call[0];
  if (call[2]->isFalse()) {
    // One buffer stands for every type of a dispatch, and the largest size is the safe one.

    given->denseSize =
        given->denseSize ? call.terms().max(given->denseSize, call.number(1)) : call.number(1);
    return call[0];
  }
  const Term sized = machine.input(&pointerCell, given->name);
  sized->object->size = call.number(1);
  return sized;
}

Term demand(ModelCall &call) {
  Machine &machine = call.machine;
  Terms &terms = call.terms();
  if (machine.isRecording() && !machine.run && !call[0]->isConstant())
    machine.trace.sources.demands.push_back(
        {machine.event({}).order, terms.either(terms.negate(machine.when), call[0])});
  return call.nothing();
}

/// The operator has made the tensor with a type, or has checked or dispatched on its caller's.
Term requireType(ModelCall &call) {
  const Object *tensor = onlyObjectOf(call.terms(), call[1], call.machine.when);
  const auto isAsOtherType = [&](const TensorUse &use) {
    return use.tensor == tensor && use.kind == TensorUse::Kind::Pointer && use.elementBytes > 0 &&
           !call[2]->is(use.elementBytes) && call.terms().implies(call.machine.when, use.when);
  };
  const Term fits = tensor && llvm::any_of(call.machine.trace.tensorUses, isAsOtherType)
                        ? call.nothing()
                        : call[0];
  if (!tensor || !fits->isFalse() || (tensor->isOutside && call.machine.trace.hasHiddenCallers))
    return fits;
  const bool isCallers = tensor->isCallers();
  call.machine.require(
      {}, {.holds = fits,
           .breach = "'" + tensorAsked(call.machine).str() +
                     (isCallers ? "' has been let in" : "' was made") +
                     " with another type than this asks for, so the call throws",
           .advice = isCallers
                         ? "ask for the type that is checked or dispatched on"
                         : "name the type when the tensor is made, or ask for the one that it has",
           .isHazard = true});
  return fits;
}

Term overwrite(ModelCall &call) {
  call.machine.expose(call[0], nullptr, call.place(), Use::By::Library);
  return call.nothing();
}

Term currentStream(ModelCall &call) {
  Machine &machine = call.machine;
  const Term stream =
      machine.memory.unknown(Role::Input, 0, {}, &pointerCell, "the current stream");
  if (!machine.isRecording())
    return stream;
  HandedStream handed{machine.event(call.place()), stream->object->name, true};
  handed.namesDevice = !call[0]->is(-1);
  handToUsersCode(machine, handed);
  return stream;
}

Term cachedProperties(ModelCall &call) {
  Machine &machine = call.machine;
  const Type *type = call.function.returnType;
  // A call that did not compile has no type.
  if (!type->isPointer())
    return nullptr;
  const Term properties = machine.memory.unknown(Role::Havoc, 0, {}, type, "the device");
  // PyTorch asks once, so each call gives the same count of multiprocessors.
  if (const llvm::SaveAndRestore always(machine.when, call.terms().truth(true));
      properties->object->writes.empty())
    describeDevice(machine, properties, *type->element);
  return properties;
}

Term useTensor(ModelCall &call) {
  Machine &machine = call.machine;
  const auto objectAt = [&](size_t index) {
    return onlyObjectOf(call.terms(), call[index], machine.when);
  };
  if (machine.isRecording())
    machine.trace.tensorUses.push_back({machine.event(call.place()),
                                        static_cast<TensorUse::Kind>(call[0]->value), objectAt(1),
                                        objectAt(2), call[3], call[4]->constant().value_or(0)});
  return call.nothing();
}

Term drop(ModelCall &call) {
  Machine &machine = call.machine;
  const Object *holder = onlyObjectOf(call.terms(), call[0], machine.when);
  const Object *buffer = onlyObjectOf(call.terms(), call[1], machine.when);
  if (!holder || holder->isEscaped || holder->isOutside || !buffer || buffer->isEscapedOnHost ||
      buffer->allocator != Allocator::Container || !machine.isRecording())
    return call.nothing();
  machine.release(call[1], Allocator::Container, "the end of its tensor", call.place());
  machine.trace.releases.back().isToCache = true;
  return call.nothing();
}

Term noteBlank(ModelCall &call) {
  if (Object *buffer = onlyObjectOf(call.terms(), call[0], call.machine.when))
    buffer->isBlank = buffer->allocator == Allocator::Container;
  return call.nothing();
}

Term endGuard(ModelCall &call) {
  if (call.machine.isRecording())
    call.machine.trace.endedGuards.push_back(call.machine.event(call.place()));
  return call.nothing();
}

Term noteSide(ModelCall &call) {
  Trace &trace = call.machine.trace;
  if (call[1]->is(0))
    trace.rowCounts.push_back(call[0]);
  if (call[1]->isConstant())
    trace.dimensions.try_emplace(call[0], call[1]->value);
  return call[0];
}

Term noteCount(ModelCall &call) {
  call.machine.trace.loadedCounts.push_back(unwrapped(call[0]));
  return call.nothing();
}

Term wait(ModelCall &call) {
  call.machine.sync(Sync::Kind::Unseen, call.place());
  return call.nothing();
}

} // namespace

llvm::ArrayRef<Model> pytorchModels() {
  static const Model models[] = {
      {"__cudalint_known", 2, knownValue},
      {"__cudalint_stop_if_ruled_out", 0, stopIfRuledOut},
      {"__cudalint_name_size", 2, nameSize},
      {"__cudalint_name_buffer", 1, nameBuffer},
      {"__cudalint_device_allocate", 2, allocateBuffer},
      {"__cudalint_size_input", 3, sizeInputBuffer},
      {"__cudalint_demand", 1, demand},
      {"__cudalint_require_type", 3, requireType},
      {"__cudalint_overwrite", 1, overwrite},
      {"__cudalint_current_stream", 1, currentStream},
      {"at::cuda::getCurrentDeviceProperties at::cuda::getDeviceProperties", 0, cachedProperties},
      {"__cudalint_wait", 0, wait},
      {"__cudalint_use_tensor", 5, useTensor},
      {"__cudalint_note_side", 2, noteSide},
      {"__cudalint_count_elements", 1,
       [](ModelCall &call) {
         if (call[0]->has(OnHost) && !call[0]->has(OnHavoc))
           call.machine.trace.elementCounts.push_back(call[0]);
         return call[0];
       }},
      {"__cudalint_drop", 2, drop},
      {"__cudalint_note_count", 1, noteCount},
      {"__cudalint_note_blank", 1, noteBlank},
      {"__cudalint_end_guard", 0, endGuard},
      {"__cudalint_choose_device c10::cuda::set_device c10::cuda::SetDevice "
       "c10::cuda::MaybeSetDevice c10::cuda::setCurrentCUDAStream",
       0, chooseDevice},
      {"c10::cuda::current_device c10::cuda::GetDevice", 0, askForDevice},
  };
  return models;
}

} // namespace cudalint
