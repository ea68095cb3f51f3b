// What the program does to memory, as contents for later loads and as events for the rules.
#include "analysis/machine/machine.h"

#include <llvm/Support/SaveAndRestore.h>

namespace cudalint {
namespace {

/// How many bytes code may change through a pointer to `pointee` that points `offset` into a value
/// of `type`: a member keeps it from the others, but an array is open to its end.
uint64_t reachWithin(const Type *type, uint64_t offset, const Type *pointee) {
  if (offset == 0 && type->size <= pointee->size)
    return type->size;
  for (const Type::Field &field : type->fields)
    if (field.offset <= offset && offset < field.offset + field.type->size)
      return reachWithin(field.type, offset - field.offset, pointee);
  return type->size - offset;
}

bool isPrivate(const Object &object) {
  return object.space == Space::Local || object.space == Space::Host;
}

} // namespace

Term Machine::peek(Term address, const Type *type) {
  Term value = nullptr;
  const auto found = targets(address);
  for (const Target &target : llvm::reverse(found)) {
    // Code that chooses a null pointer is trusted not to read through it.
    if (target.object && target.object->space == Space::Null && found.size() > 1)
      continue;
    const bool isThreadsOwn = target.object && target.object->space == Space::Local;
    const Term loaded =
        target.object
            ? memory.load(*target.object, target.offset, type,
                          {terms.both(isThreadsOwn && target.object->fill == Object::Fill::Unset
                                          ? when
                                          : readerCondition(),
                                      target.when),
                           run != nullptr})
            : pure("load " + std::to_string(memory.serial()), {target.offset}, type);
    value = value ? terms.choice(target.when, loaded, value) : loaded;
  }
  return value ? value : unknown(type);
}

void Machine::record(Term address, Write write) {
  for (const Target &target : targets(address)) {
    const bool isShared = run && target.object && target.object->space != Space::Local;
    // Code that runs with a null `this` has an object whose making was not followed.
    const bool isOutOfSight = !target.object || isShared || target.object->isMissing();
    if (write.kind == Write::Kind::Value && isOutOfSight)
      loseTrackOf(write.value);
    if (write.kind == Write::Kind::Copy && isOutOfSight)
      memory.forEachHeldValue(*write.source, [&](Term held) { loseTrackOf(held); });
    if (!target.object) {
      expose(target.offset, nullptr, {});
      continue;
    }
    noteSet(*target.object);
    Write placed = write;
    placed.when = terms.both(when, target.when);
    placed.offset = write.length ? target.offset : terms.truth(false);
    if (isShared) {
      // Other threads write too, so the value is no use. One member can be told from the rest.
      const bool isMember =
          target.offset->isConstant() && write.length && write.length->isConstant();
      placed = {.role = Role::Data,
                .when = terms.truth(true),
                .offset = isMember ? target.offset : terms.truth(false),
                .length = isMember ? write.length : nullptr};
    }
    memory.record(*target.object, placed);
  }
}

void Machine::poke(Term address, Term value, const Type *type) {
  record(address, {.kind = Write::Kind::Value,
                   .length = terms.number(std::max<Int>(type->size, 1)),
                   .value = value,
                   .type = type});
}

void Machine::clear(Term address, Term length) {
  record(address, {.kind = Write::Kind::Zero, .length = length});
}

void Machine::havoc(Term address, Term length, Role role) {
  record(address, {.role = run ? Role::Data : role, .length = length});
}

void Machine::copyContents(Term target, Term source, Term length) {
  const Term entry = when;
  for (const Target &from : targets(source)) {
    when = terms.both(entry, from.when);
    if (!from.object)
      havoc(target, length);
    else
      record(target, {.kind = Write::Kind::Copy,
                      .role = run && from.object->space != Space::Local ? Role::Data : Role::Havoc,
                      .length = length,
                      .value = from.offset,
                      .source = from.object,
                      .sourceVersion = from.object->writes.size()});
  }
  when = entry;
}

void Machine::noteUse(Term value, Term condition) {
  if (value->kind == Kind::Choice && value->has(OnExchange)) {
    for (const Term arm : value->operands.drop_front())
      if (arm->isVariable())
        noteUse(arm, condition);
  } else if (const auto held = heldResults.find(value); held != heldResults.end()) {
    if (Term &used = run->steps[held->second].usedWhen)
      used = terms.either(used, condition);
  }
}

Term Machine::read(Term address, const Type *type, Place place, bool isVolatile) {
  for (Step &made : access(address, type, Step::Kind::Read, place))
    made.isPolling = isVolatile;
  const Term value = peek(address, type);
  if (run && isRecording()) {
    noteUse(value, when);
    noteEarlyRead(address, value, place);
  }
  return value;
}

void Machine::write(Term address, Term value, const Type *type, Place place, bool isUpdate) {
  access(address, type, Step::Kind::Write, place, value, isUpdate);
  forEachStatus(value, [&](Status &status) {
    const Object *holder = onlyObjectOf(terms, address, when);
    status.isStored = true;
    status.isRead |= !holder || !holder->variable ||
                     holder->variable->storage != Variable::Storage::Local || holder->isEscaped;
  });
  const llvm::SaveAndRestore rewriting(mode.isRewriting, isUpdate);
  poke(address, value, type);
}

std::span<Step> Machine::access(Term address, const Type *type, Step::Kind kind, Place place,
                                Term value, bool isUpdate) {
  if (address->kind == Kind::Address &&
      address->object->space == (run ? Space::Local : Space::Host) &&
      !address->object->isReleased && !address->object->isRegistered)
    return {};
  if (!run) {
    use(address, {.length = terms.number(type->size),
                  .isWrite = kind != Step::Kind::Read,
                  .pointer = place});
    return {};
  }
  const size_t firstStep = run->steps.size();
  const Term entry = when;
  for (const Target &target : targets(address)) {
    const Object *object = target.object;
    if (object && object->space == Space::Local && target.offset->isConstant() && object->size &&
        target.offset->value >= 0 && target.offset->value + type->size <= object->size->value)
      continue;
    when = terms.both(entry, target.when);
    Step &made = *step(kind, place);
    made.object = target.object;
    made.offset = target.offset;
    made.value = value;
    made.type = type;
    made.isUpdate = isUpdate;
    made.isChosenByHavoc = target.when->has(OnHavoc);
  }
  when = entry;
  return std::span(run->steps).subspan(firstStep);
}

void Machine::use(Term pointer, Use use) {
  const Place place = use.place ? use.place : use.pointer;
  for (const Target &target : targets(pointer)) {
    const Object *object = target.object;
    if (!object || run)
      continue;
    // The host's use of its own memory interests no rule.
    const bool isCudas = object->space == Space::Device || object->space == Space::Managed ||
                         object->space == Space::Pinned || cudalint::isCudas(object->allocator);
    const bool isByHost = use.by == Use::By::Host || use.by == Use::By::Unseen;
    if (isByHost && !isCudas && !object->isRegistered && !object->mayBePinned &&
        !(object->isReleased && (object->isOutside || object->space == Space::Unknown)))
      continue;
    ++effects.cuda;
    if (!isRecording())
      continue;
    static_cast<Event &>(use) = event(place);
    use.when = terms.both(when, target.when);
    use.object = target.object;
    use.offset = target.offset;
    use.choice = target.when;
    use.isRegistered = object->isRegistered;
    trace.uses.push_back(use);
  }
}

void Machine::useHandle(Term value, Place place, Place argument) {
  if (value->kind != Kind::Address || value->object->space != Space::Handle ||
      !value->object->isReleased)
    return;
  Use made{.by = Use::By::Library, .pointer = argument};
  made.place = place;
  use(value, made);
}

bool Machine::escape(Object &object, bool isOnHost) {
  if (object.isEscaped && (object.isEscapedOnHost || !isOnHost))
    return false;
  if (!object.isEscaped)
    object.escapeOrder = lastOrder;
  object.isEscapedOnHost |= isOnHost;
  return object.isEscaped = true;
}

void Machine::loseTrackOf(Term value) {
  readStatus(value);
  forEachSubterm(value, OnAddress, [&](Term part) {
    if (part->kind != Kind::Address || !escape(*part->object, !run))
      return;
    memory.forEachHeldValue(*part->object, [&](Term held) { loseTrackOf(held); });
  });
}

void Machine::exposeObject(Object &object, Term offset, const Type *type, const Use &how,
                           llvm::SmallPtrSetImpl<Object *> &seen) {
  if (!seen.insert(&object).second || object.isMissing())
    return;
  if (how.by != Use::By::Library)
    escape(object, !run && how.by != Use::By::Kernel);
  const bool isConst =
      (type && type->pointsToConst) ||
      (object.variable && object.variable->isConst && !object.variable->type->isPointer());
  Use made = how;
  made.isWrite = !isConst;
  use(terms.add(terms.address(&object), offset), made);
  if (run && !isPrivate(object) && !isConst)
    step(Step::Kind::Unresolved, how.place)->object = &object;
  else if (run && (object.isGlobalMemory() || object.space == Space::Shared) && how.place)
    noteUnknown(Reason::UnmodelledCode, how.place);

  Term length = nullptr;
  const bool isInsideRecord = object.type && object.type->kind == Type::Kind::Record &&
                              offset->isConstant() && offset->value >= 0 &&
                              offset->value < object.type->size &&
                              (object.variable || object.isOutside);
  if (isInsideRecord && type && type->element && type->element->size > 0)
    if (const uint64_t reach =
            reachWithin(object.type, static_cast<uint64_t>(offset->value), type->element);
        reach < object.type->size)
      length = terms.number(reach);
  llvm::SmallVector<Term, 4> held;
  if (!length)
    memory.forEachHeldValue(object, [&](Term value) { held.push_back(value); });
  else if (type->element->isPointer())
    held.push_back(memory.load(object, offset, type->element, {when, run != nullptr}));
  else if (type->element->isAggregate())
    memory.forEachHeldValue(object, [&](Term value) { loseTrackOf(value); });
  if (!isConst)
    havoc(terms.add(terms.address(&object), offset), length);
  for (const Term value : held) {
    readStatus(value);
    for (const Target &target : targets(value))
      if (target.object)
        exposeObject(*target.object, target.offset, nullptr, how, seen);
  }
}

void Machine::expose(Term value, const Type *type, Place place, Use::By by) {
  readStatus(value);
  if (!value->has(OnAddress))
    return;
  Use how{.by = by, .pointer = place};
  how.place = place;
  for (const Target &target : targets(value)) {
    // A pointer that was given a new buffer on some paths has left the old one on those.
    const llvm::SaveAndRestore whereItLeads(when, run ? when : terms.both(when, target.when));
    llvm::SmallPtrSet<Object *, 8> seen;
    if (target.object)
      exposeObject(*target.object, target.offset, type, how, seen);
    else
      forEachSubterm(target.offset, OnAddress, [&](Term part) {
        if (part->kind == Kind::Address)
          exposeObject(*part->object, terms.truth(false), nullptr, how, seen);
      });
  }
}

Object *Machine::allocate(Space space, Allocator allocator, Term size, Place place,
                          const Function *by) {
  const Event made = event(place);
  Object *object = memory.create(run ? Space::Unknown : space, "", made.place);
  object->allocator = allocator;
  object->isSummary = mode.isInSummaryIteration;
  if (run) // Each thread gets its own, which the analysis does not model.
    object->space = Space::Local;
  else
    object->size = size;
  // The runtime promises 256 bytes; the C library, enough for any scalar.
  object->alignment = space == Space::Host ? 16 : 256;
  if (space != Space::Host)
    ++effects.lifetimes;
  if (isRecording() && !run)
    trace.allocations.push_back({made, object, by});
  return object;
}

void Machine::release(Term pointer, Allocator allocator, llvm::StringRef by, Place place,
                      const Node *holder) {
  for (const Target &target : targets(pointer)) {
    if (run || (target.object && target.object->space == Space::Null))
      continue;
    if (!target.object || target.object->space != Space::Host)
      ++effects.lifetimes;
    if (!isRecording())
      continue;
    if (target.object && target.object->space != Space::Unset)
      target.object->isReleased = true;
    Release &made = trace.releases.emplace_back(Release{event(place), target.object, target.offset,
                                                        allocator, by.str(), holder, target.when});
    made.when = terms.both(when, target.when);
  }
}

} // namespace cudalint
