// Vectors, standard and Thrust's. Whatever its real layout, a vector is a pointer and then a count
// here, and an iterator or a Thrust pointer is just a pointer.
#include "analysis/models/model.h"

#include <llvm/Support/SaveAndRestore.h>

namespace cudalint {
namespace {

/// What follows the first argument in a template's name.
llvm::StringRef secondArgument(llvm::StringRef name) {
  int depth = 0;
  return name
      .drop_until([&](char letter) {
        depth += static_cast<int>(letter == '<' || letter == '(') -
                 static_cast<int>(letter == '>' || letter == ')');
        return depth == 1 && letter == ',';
      })
      .ltrim(", ");
}

class Vector {
public:
  Vector(ModelCall &call, size_t index)
      : call(call), machine(call.machine), terms(call.terms()), self(call[index]),
        type(call.pointee(index)) {}

  static bool isVector(const Type *type) {
    const llvm::StringRef name = llvm::StringRef(type->name).split('<').first;
    return type->element && (name.ends_with("vector") || name.ends_with("vector_base"));
  }
  bool isFollowed() const {
    return type->element && type->element->size > 0 && type->element->kind != Type::Kind::Bool;
  }
  Int stride() const { return type->element->size; }
  Term count() const { return machine.peek(terms.add(self, 8), &sizeCell); }
  Term bytes() const { return terms.scale(count(), stride()); }
  Term at(Term index) const { return terms.linear({data(), index}, {1, stride()}, 0); }

  Space space() const {
    const llvm::StringRef kind = llvm::StringRef(type->name).split('<').first;
    const llvm::StringRef allocator = secondArgument(type->name);
    if (kind.contains("universal") || allocator.contains("universal"))
      return Space::Managed;
    // Our own declaration of Thrust names the pointer where the real one names the allocator.
    if (const llvm::StringRef second = allocator.split('<').first;
        kind.ends_with("device_vector") || second.ends_with("device_allocator") ||
        second.ends_with("device_ptr"))
      return Space::Device;
    return allocator.empty() || allocator.starts_with("std::allocator") ? Space::Host
                                                                        : Space::Unknown;
  }

  Term data() const {
    const Term pointer = machine.peek(self, &pointerCell);
    // Whoever made the vector, its type tells where its elements are.
    if (pointer->kind == Kind::Address && pointer->object->space == Space::Unknown) {
      pointer->object->space = space();
      pointer->object->type = type->element;
      // A caller's is as long as it says.
      if (const Term elements = count(); pointer->object->fill == Object::Fill::Input &&
                                         elements->role == Role::Input && space() == Space::Host)
        pointer->object->size = terms.scale(elements, stride());
    }
    if (pointer->kind == Kind::Address && pointer->object->space == Space::Host &&
        !std::exchange(pointer->object->isVectorStorage, true) &&
        pointer->object->name.ends_with("[0]"))
      pointer->object->name.resize(pointer->object->name.size() - 3);
    return pointer;
  }

  void set(Term pointer, Term elements) const {
    machine.poke(self, pointer, &pointerCell);
    machine.poke(terms.add(self, 8), elements, &sizeCell);
  }

  /// Gives it new storage. A null count is unknown.
  void allocate(Term elements) const {
    Object *object = machine.allocate(
        space(), Allocator::Container,
        elements && !elements->is(0) ? terms.multiply(elements, terms.number(stride())) : nullptr,
        call.place());
    const Object *owner = onlyObjectOf(terms, self, machine.when);
    object->name =
        owner && owner->variable && !owner->variable->isTemporary && isVector(owner->type)
            ? owner->name
            : "";
    object->type = type->element;
    set(terms.address(object), elements ? elements : machine.unknown(&sizeCell));
  }

  void release() const {
    const Term pointer = data();
    // The destructors of its elements are not followed.
    if (Object *storage = onlyObjectOf(terms, pointer, machine.when);
        storage && type->element->isAggregate())
      machine.memory.forEachHeldValue(*storage, [&](Term held) { machine.loseTrackOf(held); });
    if (space() != Space::Unknown)
      machine.release(pointer, Allocator::Container, "the vector's destructor", call.place());
  }

  /// It may or may not move its elements, so old pointers stay good and the size is unknown.
  void grow(Term elements) const {
    for (const Target &target : machine.targets(data()))
      if (target.object)
        target.object->size = nullptr;
    machine.poke(terms.add(self, 8), elements ? elements : machine.unknown(&sizeCell), &sizeCell);
  }

private:
  ModelCall &call;
  Machine &machine;
  Terms &terms;
  Term self;
  const Type *type;
};

/// Yields a pointer as the function does: itself, or inside an iterator or the like.
Term yieldPointer(ModelCall &call, Term pointer) {
  if (call.function.result)
    call.machine.poke(call.arguments.back(), pointer, &pointerCell);
  return pointer;
}

void exposeArguments(ModelCall &call) {
  for (size_t index = 1; index < call.arguments.size(); ++index)
    call.machine.expose(
        call[index],
        index < call.function.parameters.size() ? call.function.parameters[index]->type : nullptr,
        call.place());
}

/// Thrust's vectors copy to and from the device as `cudaMemcpy` does, waiting for it.
void waitIfOnDevice(ModelCall &call) {
  if (llvm::StringRef(call.function.qualifiedName).starts_with("thrust::"))
    call.machine.sync(Sync::Kind::Unseen, call.place());
}

/// The count of a vector's own integers between two pointers. Null for any other arguments.
Term lengthOfRange(ModelCall &call) {
  Terms &terms = call.terms();
  const Type *element = call.pointee(0)->element;
  if (call.arguments.size() < 3 || !element->isInteger() || !call.pointee(1)->isInteger() ||
      call.pointee(1)->size != element->size)
    return nullptr;
  const Term bytes = terms.subtract(call[2], call[1]);
  return bytes->has(OnAddress) ? nullptr : terms.divide(bytes, terms.number(element->size));
}

/// A copy of such a value has storage of its own.
bool holdsVector(const Type *type) {
  return Vector::isVector(type) || llvm::any_of(type->fields, [](const Type::Field &field) {
           return holdsVector(field.type);
         });
}

/// A constructor's or an assignment's work on a vector with no storage.
void fill(ModelCall &call, const Vector &vector) {
  Machine &machine = call.machine;
  waitIfOnDevice(call);
  if (call.arguments.size() == 1) {
    vector.allocate(call.nothing());
    return;
  }
  const Type *from = call.pointee(1);
  if (call.operands[1].type->isInteger()) {
    vector.allocate(call.number(1));
  } else if (Vector::isVector(from) && Vector(call, 1).isFollowed()) {
    const Vector other(call, 1);
    const bool isMoved =
        !call.function.parameters[1]->type->pointsToConst && other.space() == vector.space();
    const Term source = other.data();
    if (isMoved) {
      vector.set(source, other.count());
      other.allocate(call.nothing());
      return;
    }
    vector.allocate(other.count());
    machine.copyContents(vector.data(), source, vector.bytes());
    return;
  } else if (llvm::StringRef(from->name).starts_with("std::initializer_list")) {
    vector.allocate(machine.peek(call.terms().add(call[1], 8), &sizeCell));
    const Term listed = machine.peek(call[1], &pointerCell);
    if (!holdsVector(call.pointee(0)->element))
      machine.copyContents(vector.data(), listed, vector.bytes());
    // The elements' copy constructors are not followed, and may share what they hold.
    if (call.pointee(0)->element->isAggregate())
      machine.loseTrackOf(listed);
    return;
  } else {
    // A standard vector reads a range of raw pointers on the host.
    const bool readsRange = vector.space() == Space::Host &&
                            call.function.qualifiedName.starts_with("std::") &&
                            call.function.parameters[1]->isRawPointer();
    if (readsRange)
      machine.use(call[1], {.pointer = call.operands[1].place});
    const Term count = readsRange ? lengthOfRange(call) : nullptr;
    vector.allocate(count);
    if (count)
      machine.copyContents(vector.data(), call[1], /*length=*/nullptr);
  }
  for (size_t index = 1; index < call.arguments.size(); ++index)
    machine.loseTrackOf(call[index]);
}

/// Whether a vector's new count is its old one and some more.
bool growsBy(Terms &terms, Term added, Term old) {
  const llvm::ArrayRef<Term> inputs = terms.hostVariables(added);
  return !old->isConstant() && added->range.low > 0 && !added->has(OnHavoc) &&
         llvm::none_of(terms.hostVariables(old),
                       [&](Term count) { return llvm::is_contained(inputs, count); });
}

void resize(ModelCall &call, const Vector &vector) {
  Terms &terms = call.terms();
  const Term old = vector.count();
  const Object *storage = onlyObjectOf(terms, vector.data(), call.machine.when);
  const bool mustMove =
      storage && storage->size &&
      terms.less(storage->size, terms.scale(call.number(1), vector.stride()))->isTrue();
  // A caller's vector that grows by what the caller says has no room for it, sooner or later.
  const Term added = terms.subtract(unwrapped(call.number(1)), unwrapped(old));
  const bool mayMove = storage && storage->isOutside && vector.space() == Space::Device &&
                       growsBy(terms, added, old);
  if (mustMove || mayMove) {
    const Term moves = mustMove ? terms.truth(true) : terms.compare(Kind::AtLeast, added, 2);
    const llvm::SaveAndRestore moving(call.machine.when, terms.both(call.machine.when, moves));
    call.machine.release(vector.data(), Allocator::Container, "resize", call.place());
  }
  if (mustMove || mayMove ||
      (old->is(0) && storage && storage->writes.empty() && !storage->isEscaped))
    vector.allocate(call.number(1));
  else
    vector.grow(call.number(1));
}

/// The compiler's own copy leaves the original as it is, even where that is moved from.
void pushShallowCopy(ModelCall &call, const Vector &vector) {
  Machine &machine = call.machine;
  // A flag may say that this one owns nothing.
  const bool hasFlag = llvm::any_of(call.pointee(1)->fields, [](const Type::Field &field) {
    return field.type->kind == Type::Kind::Bool || field.type->isEnum;
  });
  if (const Object *original = pointee(call[1]); original && !hasFlag && machine.isRecording())
    machine.memory.forEachHeldValue(*original, [&](Term held) {
      if (pointee(held) &&
          (isCudas(held->object->allocator) || held->object->space == Space::Handle))
        machine.trace.shallowCopies.push_back(
            {machine.event(call.place()), call.pointee(1), held->object});
    });
  machine.loseTrackOf(call[1]);
  machine.expose(vector.data(), nullptr, call.place());
  vector.grow(call.terms().add(vector.count(), 1));
}

Term vectorMethod(ModelCall &call) {
  if (!call.function.isMethod || call.machine.run || !Vector(call, 0).isFollowed())
    return nullptr;
  const Vector vector(call, 0);
  Terms &terms = call.terms();
  const llvm::StringRef name = call.function.name;
  const auto isOneOf = [&](std::initializer_list<llvm::StringRef> names) {
    return llvm::is_contained(names, name);
  };
  if (isOneOf({"size"}))
    return vector.count();
  if (isOneOf({"empty"}))
    return terms.equal(vector.count(), call.nothing());
  if (isOneOf({"data", "begin", "cbegin", "front"}))
    return yieldPointer(call, vector.data());
  if (isOneOf({"end", "cend", "back"}))
    return yieldPointer(call, vector.at(terms.add(vector.count(), name == "back" ? -1 : 0)));
  if (isOneOf({"operator[]", "at"}))
    return yieldPointer(call, vector.at(call[1]));
  if (call.function.isDestructor) {
    vector.release();
  } else if (call.function.isConstructor || isOneOf({"operator=", "assign"})) {
    fill(call, vector);
  } else if (name == "resize") {
    resize(call, vector);
  } else if (name == "swap") {
    const Vector other(call, 1);
    const Term data = vector.data();
    const Term count = vector.count();
    vector.set(other.data(), other.count());
    other.set(data, count);
  } else if (name == "push_back" && call.pointee(1)->kind != Type::Kind::Record) {
    call.machine.copyContents(vector.at(vector.count()), call[1], terms.number(vector.stride()));
    vector.grow(terms.add(vector.count(), 1));
  } else if (name == "push_back" && call.pointee(1)->hasShallowCopy) {
    pushShallowCopy(call, vector);
  } else if (name == "erase") {
    // Its storage stays where it is, and as large.
    call.machine.expose(vector.data(), nullptr, call.place());
    vector.set(vector.data(), call.machine.unknown(&sizeCell));
    return nullptr;
  } else if (call.function.parameters[0]->type->pointsToConst) {
    return call.function.result ? nullptr : call.machine.unknown(call.function.returnType);
  } else {
    exposeArguments(call);
    call.machine.expose(vector.data(), nullptr, call.place());
    vector.grow(name == "reserve" ? vector.count() : nullptr);
    return call.machine.unknown(call.function.returnType);
  }
  return call[0];
}

Term thrustCall(ModelCall &call) {
  const Function &function = call.function;
  Machine &machine = call.machine;
  if (function.isMethod && Vector::isVector(call.pointee(0)))
    return vectorMethod(call);
  const auto isWrapped = [&](size_t index) {
    const llvm::StringRef name = call.pointee(index)->name;
    const Type *type = function.parameters[index]->type;
    return (type->isReference || function.parameters[index]->isByAddress ||
            (function.isMethod && index == 0)) &&
           name.starts_with("thrust::") && call.pointee(index)->size == 8;
  };
  const auto pointerAt = [&](size_t index) {
    return isWrapped(index) || function.parameters[index]->type->isReference
               ? machine.peek(call[index], &pointerCell)
               : call[index];
  };
  const size_t count = function.parameters.size();
  if (count == 1 && (!function.isMethod || isWrapped(0)) &&
      llvm::is_contained({"raw_pointer_cast", "device_pointer_cast", "get", "operator&"},
                         function.name))
    return yieldPointer(call, pointerAt(0));
  if (function.isConstructor && count == 2 && isWrapped(0) &&
      function.parameters[1]->type->isPointer()) {
    machine.poke(call[0], pointerAt(1), &pointerCell);
    return call[0];
  }
  if (function.name == "operator+" && count == 2 && function.result &&
      function.parameters[1]->type->isInteger()) {
    const bool isOfVector = llvm::StringRef(call.pointee(0)->name).contains("normal_iterator");
    const Object *range = isOfVector || isWrapped(0)
                              ? onlyObjectOf(call.terms(), pointerAt(0), machine.when)
                              : nullptr;
    if (range && range->type && range->type->size > 0 &&
        (isOfVector || call.pointee(0)->element == range->type))
      return yieldPointer(
          call, call.terms().linear({pointerAt(0), call.number(1)}, {1, range->type->size}, 0));
  }
  if (function.isDestructor)
    return call.nothing();
  checkThrustAlgorithm(call);
  // To make an iterator or a policy waits for nothing.
  if (!function.isConstructor && function.name != "on" && !function.name.starts_with("make_"))
    machine.sync(Sync::Kind::Unseen, call.place());
  return nullptr;
}

/// A `shared_ptr` starts with its pointer. Who frees that, and when, is not followed.
Term sharePointer(ModelCall &call) {
  const llvm::ArrayRef<const Variable *> parameters = call.function.parameters;
  const bool isCopy = parameters.size() == 2 && parameters[1]->type->pointsToConst &&
                      parameters[1]->type->element == parameters[0]->type->element;
  if (call.machine.run || !(isCopy || parameters[1]->isRawPointer()))
    return nullptr;
  const Term pointer = isCopy ? call.machine.peek(call[1], &pointerCell) : call[1];
  for (const Term argument : call.arguments.drop_front(isCopy ? 2 : 1))
    call.machine.loseTrackOf(argument);
  call.machine.poke(call[0], pointer, &pointerCell);
  return call[0];
}

Term characters(ModelCall &call) {
  return call.terms().address(
      call.machine.memory.create(Space::Host, call.place().spelling(), call.place()));
}

/// `dim3(x, y, z)`, `make_float4(...)` and the like: each argument is the next member.
Term fillMembers(ModelCall &call) {
  const bool isConstructor = call.function.isConstructor;
  const Term target = isConstructor ? call[0] : call.arguments.back();
  const Type *type = isConstructor ? call.pointee(0) : call.function.returnType;
  const llvm::ArrayRef<Term> values =
      isConstructor ? call.arguments.drop_front() : call.arguments.drop_back();
  if (isConstructor && values.size() == 1 && call.operands[1].type->isPointer()) {
    call.machine.copyContents(target, values[0], call.terms().number(type->size));
    return target;
  }
  const auto isScalar = [](const Type::Field &field) { return !field.type->isAggregate(); };
  if (type->fields.size() != values.size() || !llvm::all_of(type->fields, isScalar))
    return nullptr;
  if (call.machine.run && !values.empty())
    call.machine.access(target, type, Step::Kind::Write, call.place(), values[0]);
  for (const auto [field, value] : llvm::zip(type->fields, values))
    call.machine.poke(call.terms().add(target, field.offset), value, field.type);
  return target;
}

struct RangeLayout {
  const Type *element = nullptr;
  uint64_t pointerOffset = 0;
  Type::Field count;
};

/// Of a device vector or a span. A project's own span has a typed pointer and a count, in any
/// order.
std::optional<RangeLayout> layoutOfRange(const Type &type) {
  const llvm::StringRef kind = llvm::StringRef(type.name).split('<').first;
  if (kind.ends_with("thrust::device_vector") ||
      (kind.ends_with("std::span") && type.size == 2 * sizeCell.size))
    return RangeLayout{type.element, 0, {"", sizeCell.size, &sizeCell}};
  if (!kind.ends_with_insensitive("span") || type.fields.size() != 2)
    return std::nullopt;
  const size_t first = type.fields[0].type->isPointer() ? 0 : 1;
  const Type::Field &pointer = type.fields[first];
  const Type::Field &count = type.fields[1 - first];
  if (!pointer.type->isPointer() || !count.type->isInteger() ||
      !llvm::is_contained({"size", "count", "length", "len"},
                          llvm::StringRef(count.name).trim('_')))
    return std::nullopt;
  return RangeLayout{pointer.type->element, pointer.offset, count};
}

} // namespace

void sizeCallersRange(Machine &machine, Term address, const Type &type, llvm::StringRef name) {
  const std::optional<RangeLayout> layout = layoutOfRange(type);
  if (!layout || !layout->element || layout->element->size == 0 || name.empty())
    return;
  const Term count = machine.input(layout->count.type, name.str() + ".size()");
  const Term elements = machine.input(&pointerCell, name);
  elements->object->type = layout->element;
  elements->object->size = machine.terms.scale(count, layout->element->size);
  machine.poke(machine.terms.add(address, layout->pointerOffset), elements, &pointerCell);
  machine.poke(machine.terms.add(address, layout->count.offset), count, layout->count.type);
}

llvm::ArrayRef<Model> containerModels() {
  static const Model models[] = {
      {"std::vector::*", 1, vectorMethod},
      {"std::basic_string::c_str std::basic_string::data", 1, characters},
      {"std::shared_ptr::shared_ptr", 2, sharePointer},
      {"std::__shared_ptr::get", 1,
       [](ModelCall &call) { return call.machine.peek(call[0], &pointerCell); }},
      {"thrust::*", 1, thrustCall},
      {"dim3::dim3 make_*", 2, fillMembers},
  };
  return models;
}

} // namespace cudalint
