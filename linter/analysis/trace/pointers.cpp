#include "analysis/trace/pointers.h"

namespace cudalint {
namespace {

constexpr size_t mostTargets = 12;

void addTargets(Terms &terms, Term pointer, Term known, Term when,
                llvm::SmallVectorImpl<Target> &targets) {
  const llvm::ArrayRef<Term> parts = summandsOf(pointer);
  const auto isBase = [&](Term part) {
    return part->kind == Kind::Address ||
           (part->kind == Kind::Choice &&
            ((*part)[1]->has(OnAddress) || (*part)[2]->has(OnAddress)));
  };
  const auto *base = llvm::find_if(parts, isBase);
  if (llvm::count_if(parts, isBase) != 1 || coefficientOf(pointer, *base) != 1 ||
      targets.size() > mostTargets) {
    targets.push_back({when, nullptr, pointer});
    return;
  }
  const Term offset = terms.linear({pointer, *base}, {1, -1}, 0);
  if ((*base)->kind == Kind::Address) {
    targets.push_back({when, (*base)->object, offset});
    return;
  }
  const Term condition = terms.given((**base)[0], known);
  for (const size_t arm : {1U, 2U})
    if (const Term taken = terms.both(when, arm == 1 ? condition : terms.negate(condition));
        !taken->isFalse())
      addTargets(terms, terms.add((**base)[arm], offset), known, taken, targets);
}

} // namespace

llvm::SmallVector<Target, 2> targetsOf(Terms &terms, Term pointer, Term known) {
  if (pointer->kind == Kind::Address)
    return {{terms.truth(true), pointer->object, terms.truth(false)}};
  llvm::SmallVector<Target, 2> targets;
  addTargets(terms, pointer, known, terms.truth(true), targets);
  return targets;
}

Object *onlyObjectOf(Terms &terms, Term pointer, Term known) {
  const auto targets = targetsOf(terms, pointer, known);
  const auto isFirst = [&](const Target &target) { return target.object == targets[0].object; };
  return !targets.empty() && llvm::all_of(targets, isFirst) ? targets[0].object : nullptr;
}

bool isDefaultStream(Term stream) {
  return stream->is(0) || stream->is(legacyHandle) ||
         (stream->kind == Kind::Address && stream->object->space == Space::Null);
}

bool isWrittenAsDefault(Place stream) {
  return !stream || llvm::is_contained({"0", "NULL", "nullptr"}, stream.text());
}

std::string memberPath(const Type *type, uint64_t offset) {
  if (!type)
    return "";
  if (type->kind == Type::Kind::Array && type->element->size > 0)
    return "[" + std::to_string(offset / type->element->size) + "]" +
           memberPath(type->element, offset % type->element->size);
  for (const Type::Field &field : type->fields)
    if (field.offset <= offset && offset < field.offset + field.type->size)
      return (field.name.empty() ? "" : "." + field.name) +
             memberPath(field.type, offset - field.offset);
  return "";
}

} // namespace cudalint
