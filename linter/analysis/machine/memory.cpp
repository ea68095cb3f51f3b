#include "analysis/machine/memory.h"

namespace cudalint {
namespace {

/// Beyond these, a load gives up and yields an unknown value.
constexpr size_t mostAlternatives = 40;
constexpr size_t mostWritesSearched = 600;
constexpr size_t mostMembersSkipped = 16;

bool isSameKindOfValue(const Type *stored, const Type *loaded) {
  return stored->size == loaded->size && stored->isReal() == loaded->isReal();
}

/// Whether an array is named as a list of sizes is, or is a `std::vector`, which no kernel reads.
bool holdsExtents(const Object &object) {
  const llvm::StringRef name = object.name;
  return object.isVectorStorage || name.contains_insensitive("shape") ||
         name.contains_insensitive("dims") || name.ends_with_insensitive("size") ||
         name.ends_with_insensitive("sizes");
}

/// A vector is modelled as a pointer and then a count.
bool isLengthOfVector(const Type *type, Int offset) {
  if (llvm::StringRef(type->name).starts_with("std::vector<"))
    return offset == 8;
  return llvm::any_of(type->fields, [&](const Type::Field &field) {
    return Range{0, Int{field.type->size} - 1}.contains(offset - field.offset) &&
           isLengthOfVector(field.type, offset - field.offset);
  });
}

/// How to call what lies at `offset` in `object`, for messages.
std::string nameAt(const Object &object, Term offset) {
  const bool isInside = (offset->isConstant() || offset->kind == Kind::Sum) && offset->value >= 0 &&
                        object.type && offset->value < object.type->size;
  std::string path = isInside ? memberPath(object.type, static_cast<uint64_t>(offset->value)) : "";
  // Of a record that is picked at run time from an array member, only the index is not known.
  if (const size_t index = path.find("[0]."); !offset->isConstant())
    path = index == std::string::npos ? "" : path.replace(index, 3, "[...]");
  if (object.variable && object.variable->isTemporary)
    return "";
  if (isInside && isLengthOfVector(object.type, offset->value))
    path += ".size()";
  if (object.name == "this" && path.starts_with('.'))
    return path.substr(1);
  if (object.name.ends_with("->") && path.starts_with('.'))
    return object.name + path.substr(1);
  if (!path.empty() || (object.variable && isInside && offset->isConstant()))
    return object.name + path;
  if (const Int element = object.type && holdsExtents(object) ? Int{object.type->size} : 0;
      element > 0 && offset->isConstant() && object.type->isInteger())
    return object.name + "[" + toString(offset->value / element) + "]";
  return object.name + (offset->is(0) ? "[0]" : "[...]");
}

/// A variable or a member, as opposed to an entry of a table.
bool isSingleValue(const Object &object, Term offset) {
  return offset->isConstant() && object.type && offset->value < object.type->size &&
         (object.type->kind == Type::Kind::Record ||
          (object.variable && object.type->kind != Type::Kind::Array));
}

} // namespace

Memory::Memory(Terms &terms, Trace &trace)
    : terms(terms), trace(trace), null(create(Space::Null, "nullptr", {})),
      unset(create(Space::Unset, "unset", {})) {}

Object *Memory::create(Space space, llvm::StringRef name, Place origin) {
  const auto id = static_cast<unsigned>(trace.objects.size());
  return &trace.objects.emplace_back(
      Object{.id = id, .space = space, .name = name.str(), .origin = origin});
}

Term Memory::unknown(Role role, uint64_t function, llvm::ArrayRef<Term> operands, const Type *type,
                     llvm::StringRef name, unsigned traits) {
  // Serials start afresh in each trace, but the host's unknowns must keep their own names.
  const Int owner = role == Role::Data ? 0 : Int{firstTerm} << 64;
  const Term value = terms.opaque(role, owner + function, operands, type, name, traits);
  if (role == Role::Data || !type || !type->isPointer())
    return value;
  Object *&object = outsideObjects[value];
  if (!object) {
    object = create(Space::Unknown, name, {});
    object->type = type->element;
    object->fill = role == Role::Input ? Object::Fill::Input : Object::Fill::Havoc;
    object->isOutside = true;
    object->isSummary = value->has(OnCarried);
  }
  return terms.address(object);
}

void Memory::record(Object &object, Write write) {
  if (write.when->isFalse() || object.isMissing())
    return;
  write.serial = serial();
  object.writes.push_back(write);
  journal.push_back(&object);
}

void Memory::rollBack(size_t mark) {
  for (; journal.size() > mark; journal.pop_back())
    journal.back()->writes.pop_back();
}

void Memory::forEachWriteSince(size_t mark,
                               llvm::function_ref<void(Object &, const Write &)> visit) const {
  llvm::SmallDenseMap<const Object *, size_t, 16> visited;
  for (size_t index = journal.size(); index > mark; --index) {
    Object &object = *journal[index - 1];
    visit(object, object.writes[object.writes.size() - ++visited[&object]]);
  }
}

void Memory::forEachHeldValue(const Object &object, llvm::function_ref<void(Term)> visit) const {
  llvm::SmallDenseSet<std::pair<const Object *, size_t>, 4> copied;
  const auto visitVersion = [&](const auto &self, const Object &holder, size_t version) -> void {
    llvm::SmallVector<const Write *, 8> later;
    for (const Write &write : llvm::reverse(llvm::ArrayRef(holder.writes).take_front(version))) {
      if (write.kind == Write::Kind::Copy &&
          copied.insert({write.source, write.sourceVersion}).second)
        self(self, *write.source, write.sourceVersion);
      if (write.kind != Write::Kind::Value || !write.value->has(OnAddress | OnStatus))
        continue;
      const auto replacesIt = [&](const Write *other) {
        return other->offset == write.offset && terms.implies(write.when, other->when);
      };
      if (llvm::none_of(llvm::ArrayRef(later).take_back(mostAlternatives), replacesIt))
        visit(write.value);
      later.push_back(&write);
    }
  };
  visitVersion(visitVersion, object, object.writes.size());
}

Term Memory::zero(const Type *type) {
  if (type->isPointer())
    return nullPointer();
  return type->isReal() ? terms.real(0) : terms.truth(false);
}

Term Memory::unknownAt(Object &object, Role role, uint64_t serial, Term offset, const Type *type,
                       Reader reader) {
  const uint64_t function = (serial << 32) | object.id;
  if (!reader.isDevice && role != Role::Data &&
      !offset->has(OnData | OnThread | OnBlock | OnCounter))
    return unknown(role, function, {offset}, type, nameAt(object, offset));
  // What threads have written may agree in ways that the analysis cannot see.
  const bool isFromThreads =
      object.space == Space::Local || (object.space == Space::Shared && offset->has(OnThread));
  return unknown(Role::Data, function, {offset}, type, "", isFromThreads ? OnExchange : 0);
}

Term Memory::unwritten(Object &object, Term offset, const Type *type, Reader reader) {
  if (object.fill == Object::Fill::Zero && !reader.isDevice)
    return zero(type);
  if (object.fill == Object::Fill::Unset && type->isPointer() && offset->isConstant() &&
      !object.isEscaped)
    return terms.address(unset);
  // An object's members are inputs. The elements of an array are data, unless they are extents.
  const bool isMember = offset->isConstant() && object.type &&
                        object.type->kind == Type::Kind::Record &&
                        offset->value < object.type->size;
  const bool isInput = object.fill == Object::Fill::Input &&
                       (isMember || (type->isInteger() && holdsExtents(object) &&
                                     llvm::all_of(terms.hostVariables(offset), [](Term part) {
                                       return part->role == Role::Input;
                                     })));
  const Term value =
      unknownAt(object, isInput ? Role::Input : Role::Havoc, 0, offset, type, reader);
  if (object.isOutside ||
      (object.variable && object.variable->storage != Variable::Storage::Local &&
       type->isPointer()))
    trace.sources.cells.try_emplace(value, Cell{&object, offset, type});
  return value;
}

/// When `write` holds the loaded bytes. `isExact` turns false if it may hold only some of them.
Term Memory::covers(const Write &write, Term offset, const Type *type, bool &isExact) {
  const Int bytes = std::max<Int>(type->size, 1);
  if (offset->isConstant() && write.offset->isConstant() &&
      (!write.length || write.length->isConstant())) {
    const Int start = offset->value - write.offset->value;
    const Int length = write.length ? write.length->value : infinity;
    isExact = start >= 0 && start + bytes <= length;
    return terms.truth(start + bytes > 0 && start < length);
  }
  if (write.kind == Write::Kind::Value && write.type->size == type->size)
    return terms.equal(offset, write.offset);
  isExact = write.kind != Write::Kind::Value;
  if (!write.length && write.offset->is(0))
    return terms.truth(true);
  const Term start = terms.subtract(offset, write.offset);
  const Term isPastStart = terms.compare(Kind::AtLeast, start, 1 - bytes);
  return write.length ? terms.both(isPastStart, terms.less(start, write.length)) : isPastStart;
}

Term Memory::valueOf(const Write &write, Object &object, Term offset, const Type *type,
                     Reader reader) {
  if (write.kind == Write::Kind::Zero)
    return zero(type);
  if (write.kind == Write::Kind::Value && isSameKindOfValue(write.type, type))
    return type->isPointer() && write.value->is(0) ? nullPointer() : write.value;
  if (write.kind == Write::Kind::Copy) {
    const Term inSource = terms.linear({offset, write.offset, write.value}, {1, -1, 1}, 0);
    // No thread can change constant memory, so it holds the very numbers that the host had.
    const bool isHostsNumber = object.space == Space::Constant && type->isIntegerLike() &&
                               isSingleValue(object, offset) &&
                               write.source->space != Space::Device;
    reader.isDevice = (reader.isDevice && !isHostsNumber) || write.role == Role::Data;
    return loadVersion(*write.source, write.sourceVersion, inSource, type, reader);
  }
  return unknownAt(object,
                   write.role == Role::Havoc && !object.isOutside ? Role::Overwritten : write.role,
                   write.serial, offset, type, reader);
}

Term Memory::load(Object &object, Term offset, const Type *type, Reader reader) {
  // The address of a buffer is put there by the host, as if it were an argument.
  const bool isBuffersAddress = type->isPointer() && isSingleValue(object, offset) &&
                                (object.space == Space::Constant || object.isGlobalMemory());
  reader.isDevice &=
      (object.space != Space::Local || object.fill == Object::Fill::Unset) && !isBuffersAddress;
  return loadVersion(object, object.writes.size(), offset, type, reader);
}

Term Memory::loadVersion(Object &object, size_t version, Term offset, const Type *type,
                         Reader reader) {
  version = std::min(version, object.writes.size());
  // An element picked at run time is data, unless it comes from a small table or is a pointer.
  const bool isTable = object.variable &&
                       (object.variable->isConst || object.space == Space::Local) &&
                       type->isInteger();
  const bool isData = offset->isConstant()
                          ? type->isReal() && reader.isDevice && object.space != Space::Local
                          : !(type->isPointer() || isTable) || offset->has(OnData);
  llvm::SmallVector<std::pair<Term, Term>, 4> alternatives;
  Term value = nullptr;
  for (size_t index = version; index > 0 && !value; --index) {
    const Write write = object.writes[index - 1];
    // The host still knows what it has just stored in that very element.
    if (isData && !reader.isDevice && object.space != Space::Local &&
        write.kind == Write::Kind::Value && !offset->has(OnData) &&
        version - index < mostMembersSkipped)
      if (const std::optional<Int> distance = terms.subtract(offset, write.offset)->constant()) {
        if (*distance >= write.type->size || -*distance >= type->size)
          continue;
        if (*distance == 0 && terms.implies(reader.when, write.when))
          return valueOf(write, object, offset, type, reader);
      }
    if (isData || alternatives.size() == mostAlternatives ||
        version - index == mostWritesSearched) {
      value = unknownAt(object, write.role, write.serial, offset, type, reader);
      break;
    }
    bool isExact = true;
    Term applies = covers(write, offset, type, isExact);
    if (!applies->isFalse())
      applies = terms.given(applies->isTrue() ? write.when : terms.both(write.when, applies),
                            reader.when);
    if (applies->isFalse())
      continue;
    const Term written = isExact
                             ? valueOf(write, object, offset, type, reader)
                             : unknownAt(object, Role::Havoc, write.serial, offset, type, reader);
    const Term otherwise =
        applies->isTrue() ? terms.truth(false) : terms.both(reader.when, terms.negate(applies));
    if (otherwise->isFalse())
      value = written;
    else
      alternatives.emplace_back(applies, written);
    reader.when = otherwise;
  }
  // Code that sets a variable on some paths is trusted to read it only on those.
  if (!value && !alternatives.empty() && object.fill == Object::Fill::Unset && offset->isConstant())
    value = alternatives.pop_back_val().second;
  if (!value)
    value = unwritten(object, offset, type, reader);
  for (const auto &[applies, written] : llvm::reverse(alternatives))
    value = terms.choice(applies, written, value);
  return value;
}

} // namespace cudalint
