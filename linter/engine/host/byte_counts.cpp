// The count of a copy, a fill or an allocation is in bytes, and of the right thing.
#include "analysis/terms/rounding.h"
#include "analysis/trace/events.h"
#include "engine/engine.h"
#include "engine/witnesses.h"
#include "model/walk.h"
#include "model/words.h"

namespace cudalint {
namespace {

/// Whether `size` is a factor of it as it was written.
bool isMultipleOf(Term bytes, Int size) {
  if (!bytes->isConstant())
    return bytes->kind == Kind::Sum && llvm::all_of(bytes->coefficients, [&](Int factor) {
             return size > 0 && factor % size == 0;
           });
  return bytes->shape == Shape::Multiply && llvm::any_of(bytes->operands, [&](Term factor) {
           return factor->is(size) || isMultipleOf(factor, size);
         });
}

bool mayFillEitherEnd(Terms &terms, const Transfer &transfer) {
  return llvm::any_of(
      std::array{transfer.target.pointer, transfer.source.pointer}, [&](Term pointer) {
        return pointer &&
               llvm::any_of(targetsOf(terms, pointer, transfer.when), [&](const Target &target) {
                 return !target.object || target.object->isSummary ||
                        target.object->size == transfer.bytes;
               });
      });
}

/// Whether a count lacks the `sizeof` with which the object was allocated.
bool countsElements(Terms &terms, const Transfer &transfer, const Object &object,
                    const Type &element) {
  if (!object.size || element.size <= 1 || element.kind == Type::Kind::Record)
    return false;
  const bool isExtentOfArray = object.variable && transfer.bytes->shape == Shape::Plain &&
                               object.size->isConstant() && transfer.bytes->isConstant() &&
                               transfer.bytes->value * element.size == object.size->value;
  if (!isExtentOfArray && !isCountOf(terms, transfer.bytes, object.size, element.size))
    return false;
  // Bytes that fill the other buffer mean that this one is larger than it needs to be.
  if (isMultipleOf(transfer.bytes, element.size) && mayFillEitherEnd(terms, transfer))
    return false;
  return !anyNode(*transfer.bytesArgument,
                  [](const Node &node) { return node.place.text().contains("sizeof"); });
}

/// Whether a pointer lies at the very start of the type, and so may be all that is copied.
bool startsWithPointer(const Type *type) {
  if (type->kind == Type::Kind::Array)
    return startsWithPointer(type->element);
  return type->isPointer() || (!type->fields.empty() && startsWithPointer(type->fields[0].type));
}

/// Whether either end is declared to hold pointers, whatever its memory was allocated as.
bool isHandedPointers(const Transfer &transfer) {
  return llvm::any_of(
      std::array{transfer.target.argument, transfer.source.argument}, [](const Node *end) {
        const Type *element = end ? underConversions(*end).type->element : nullptr;
        return element && element->isPointer() && underConversions(*end).op != Op::VariableAddress;
      });
}

/// A count that leaves out the size of an element, or takes a pointer's for it.
std::optional<WrongCount> shortCount(Terms &terms, const Transfer &transfer, const Target &target) {
  const Object &object = *target.object;
  const Type *element = object.type;
  while (element && element->kind == Type::Kind::Array)
    element = element->element;
  if (!element || element->isPointer() || !target.offset->is(0) || transfer.bytes == object.size)
    return std::nullopt;
  if (transfer.bytes->shape == Shape::SizeOfPointer && !startsWithPointer(element) &&
      !isHandedPointers(transfer) && !(object.size && object.size->is(transfer.bytes->value)))
    return WrongCount{WrongCount::Kind::SizeOfPointer, &object};
  if (countsElements(terms, transfer, object, *element))
    return WrongCount{WrongCount::Kind::Elements, &object, nullptr, element, element->size};
  return std::nullopt;
}

/// Bytes as a count times a `sizeof`, which is the smaller of two constants. Else a null count.
std::pair<Term, Int> countAndSizeOf(Term bytes) {
  if (bytes->kind == Kind::Wrap)
    return countAndSizeOf((*bytes)[0]);
  if (bytes->kind == Kind::Sum && bytes->operands.size() == 1 && bytes->value == 0)
    return {(*bytes)[0], bytes->coefficients[0]};
  if (!bytes->isConstant() || bytes->shape != Shape::Multiply)
    return {nullptr, 1};
  const size_t smaller = (*bytes)[1]->value < (*bytes)[0]->value ? 1 : 0;
  return {(*bytes)[1 - smaller], (*bytes)[smaller]->value};
}

/// The factor by which `whole` is larger than `part`; 0 unless both have the same count.
Int ratioOfSizes(Term whole, Term part) {
  const auto [count, large] = countAndSizeOf(whole);
  const auto [sameCount, small] = countAndSizeOf(part);
  const bool isSame = count && sameCount &&
                      (count == sameCount || (count->isConstant() && sameCount->is(count->value)));
  return isSame && small > 1 && large % small == 0 ? large / small : 0;
}

/// Both buffers hold one type, but the count is multiplied by the size of another.
std::optional<WrongCount> otherTypesSize(Terms &terms, const Transfer &transfer) {
  if (!transfer.source.pointer)
    return std::nullopt;
  const Object *source = onlyObjectOf(terms, transfer.source.pointer, transfer.when);
  const Object *target = onlyObjectOf(terms, transfer.target.pointer, transfer.when);
  if (!source || !target || !source->size || !source->type || source->type != target->type ||
      target->size != transfer.bytes)
    return std::nullopt;
  const Int ratio = ratioOfSizes(source->size, transfer.bytes);
  if (ratio > 1 && source->type->size % ratio == 0 &&
      !isMultipleOf(transfer.bytes, source->type->size) &&
      isMultipleOf(source->size, source->type->size))
    return WrongCount{WrongCount::Kind::OtherType, source, target, source->type, ratio};
  return std::nullopt;
}

/// A fill's count is the buffer's own, times the size of a smaller type.
std::optional<WrongCount> fillsWithOtherTypesSize(const Transfer &fill) {
  const Object *object = fill.fill ? pointee(fill.target.pointer) : nullptr;
  if (!object || !object->size || !object->type || object->type->isAggregate())
    return std::nullopt;
  const Int ratio = ratioOfSizes(object->size, fill.bytes);
  // A cast to the smaller type says that the buffer is used as that.
  const Node &argument = *fill.target.argument;
  const Type *handed = (argument.op == Op::Convert ? argument[0] : argument).type->element;
  const bool isSized =
      !fill.bytes->isConstant() || fill.bytesArgument->place.text().contains("sizeof");
  if (ratio > 1 && isSized && handed == object->type && object->type->size % ratio == 0 &&
      countAndSizeOf(object->size).second == object->type->size &&
      !isMultipleOf(fill.bytes, object->type->size))
    return WrongCount{WrongCount::Kind::OtherType, object, nullptr, object->type, ratio};
  return std::nullopt;
}

/// Both ends are of one size, but the count is that of an earlier copy, which filled another
/// buffer.
std::optional<WrongCount> otherBuffersSize(Terms &terms, const Trace &trace, const Transfer &copy) {
  const Object *target = pointee(copy.target.pointer);
  const Object *source = pointee(copy.source.pointer);
  if (!target || !source || !target->size || !source->size ||
      unwrapped(target->size) != unwrapped(source->size))
    return std::nullopt;
  const llvm::ArrayRef<Term> own = terms.hostVariables(target->size);
  const llvm::ArrayRef<Term> counted = terms.hostVariables(copy.bytes);
  if (own.size() != 1 || counted.size() != 1 || own == counted || own[0]->role != Role::Input ||
      counted[0]->role != Role::Input || llvm::any_of(checksBefore(trace, copy), [&](Term test) {
        return isSubset({own[0], counted[0]}, terms.hostVariables(test));
      }))
    return std::nullopt;
  const auto self = std::ranges::lower_bound(trace.transfers, copy.order, {}, &Event::order);
  const Transfer *last = self == trace.transfers.begin() ? nullptr : &self[-1];
  const Object *other = last && last->stack == copy.stack ? pointee(last->target.pointer) : nullptr;
  // Arrays of one type, or that a kernel walks by one count, may well have one length.
  const auto takesCount = [&](const Launch &launch) {
    return llvm::any_of(launch.arguments,
                        [&](Term argument) { return unwrapped(argument) == counted[0]; });
  };
  if (other && last->bytes == copy.bytes && other->size == copy.bytes &&
      other->type != target->type && llvm::none_of(trace.launches, takesCount))
    return WrongCount{WrongCount::Kind::OtherBuffer, target, other, nullptr, 0, last->place};
  return std::nullopt;
}

/// The member that a count is read from, as in `size` of `vector.size`. Empty for any other count.
llvm::StringRef memberRead(const Node &count) {
  const Node &load = underConversions(count);
  if (load.op != Op::Load || load[0].op != Op::Member || !load.place)
    return "";
  const llvm::StringRef text = load.place.text();
  return lastNameOf(text);
}

/// Nothing says how large the buffer is, but elsewhere the same member counts such elements.
std::optional<WrongCount> countsElementsElsewhere(Engine &engine, const Transfer &transfer) {
  const llvm::StringRef member = memberRead(*transfer.bytesArgument);
  const Type *element = underConversions(*transfer.target.argument).type->element;
  const Object *object = onlyObjectOf(engine.terms, transfer.target.pointer, transfer.when);
  if (member.empty() || !object || object->size || !element || element->size < 2 ||
      element->isAggregate())
    return std::nullopt;
  const Node &address = underConversions(*transfer.bytesArgument)[0];
  const auto isSameMember = [&](const Node &factor) {
    return memberRead(factor) == member && underConversions(factor)[0].integer == address.integer;
  };
  const auto isSizeOfOne = [&](const Node &factor) {
    return factor.place && factor.place.text().starts_with("sizeof") &&
           underConversions(factor).integer == static_cast<int64_t>(element->size);
  };
  Place sibling;
  for (const Function &function : engine.analysis.module().functions)
    forEachNode(function.body, [&](const Node &node) {
      if (!sibling && node.op == Op::Multiply && llvm::any_of(node.operands, isSameMember) &&
          llvm::any_of(node.operands, isSizeOfOne))
        sibling = node.place;
    });
  if (!sibling)
    return std::nullopt;
  return WrongCount{WrongCount::Kind::Elements, object, nullptr, element, element->size, sibling};
}

/// A kernel holds its index into the same buffer below the very count that is taken for bytes.
std::optional<WrongCount> countsElementsOfKernel(Terms &terms, const Trace &trace,
                                                 const Transfer &transfer) {
  const Term count = unwrapped(transfer.bytes);
  if (!count->has(OnHost) || transfer.bytesArgument->place.text().contains("sizeof"))
    return std::nullopt;
  // What is handed over as `void *` may be used as several types.
  const auto isEnd = [&](const Step &step) {
    return llvm::any_of(std::array{transfer.target, transfer.source}, [&](Transfer::End end) {
      const Type *element = end.argument ? underConversions(*end.argument).type->element : nullptr;
      return element && element->size == step.bytes() && end.pointer == step.object->address;
    });
  };
  for (const Launch &launch : trace.launches) {
    if (!launch.isDistinct || launch.stack != transfer.stack)
      continue;
    for (const Step &step : launch.run->steps)
      if (step.isAccess() && step.object && step.bytes() > 1 && isEnd(step) &&
          mayBothHappen(terms, transfer, launch) && !isMultipleOf(count, step.bytes()) &&
          step.offset->has(OnThread) &&
          llvm::is_contained(
              conjuncts(step.when),
              terms.less(terms.divide(step.offset, terms.number(step.bytes())), count)))
        return WrongCount{WrongCount::Kind::ElementsOfKernel,
                          step.object,
                          nullptr,
                          step.type,
                          step.bytes(),
                          step.place};
  }
  return std::nullopt;
}

bool hasBlockIndex(Term part) {
  return part->role == Role::Block ||
         ((part->kind == Kind::Sum || part->kind == Kind::Product || part->kind == Kind::Wrap) &&
          llvm::any_of(part->operands, hasBlockIndex));
}

/// A fill clears the first element alone, and the next kernel adds to one for each thread or block.
std::optional<WrongCount> fillsOneOfMany(Terms &terms, const Trace &trace, const Transfer &fill) {
  const Term pointer = fill.target.pointer;
  if (!fill.fill || !fill.bytes->isConstant() || pointer->kind != Kind::Address)
    return std::nullopt;
  const Object *object = pointer->object;
  const auto isOtherWrite = [&](const Use &use) {
    return use.object == object && use.isWrite && use.order < fill.order &&
           use.place != fill.place && use.pointer != fill.target.argument->place;
  };
  const auto next = llvm::find_if(after(trace.uses, fill), [&](const Use &use) {
    return use.object == object && use.pointer != fill.target.argument->place;
  });
  if (next == trace.uses.end() || !next->launch || !next->launch->run ||
      llvm::any_of(trace.uses, isOtherWrite) || !mayBothHappen(terms, fill, *next))
    return std::nullopt;
  const auto first = llvm::find_if(next->launch->run->steps,
                                   [&](const Step &step) { return step.object == object; });
  if (first == next->launch->run->steps.end() || first->kind != Step::Kind::Atomic ||
      !fill.bytes->is(first->bytes()) || !hasBlockIndex(first->offset) ||
      !atOrigin(terms, first->offset)->is(0) || first->offset->has(OnData) ||
      (object->size && object->size->is(first->bytes())) ||
      llvm::all_of(next->launch->grid, [](Term blocks) { return blocks->is(1); }))
    return std::nullopt;
  return WrongCount{WrongCount::Kind::OneElement, object, nullptr, first->type, 0, first->place};
}

} // namespace

Decision<WrongCount> decide(Engine &engine, const CountsBytes &counts) {
  const Transfer &transfer = counts.event;
  for (const Term pointer : {transfer.target.pointer, transfer.source.pointer})
    if (pointer)
      for (const Target &target : targetsOf(engine.terms, pointer, transfer.when))
        if (const auto wrong =
                target.object ? shortCount(engine.terms, transfer, target) : std::nullopt)
          return {Fails().under(Circumstance::UnknownValue, target.when->has(OnHavoc)), *wrong};
  if (const std::optional<WrongCount> wrong = otherTypesSize(engine.terms, transfer))
    return {Fails(), *wrong};
  if (const std::optional<WrongCount> wrong = fillsWithOtherTypesSize(transfer))
    return {practice(), *wrong};
  if (const std::optional<WrongCount> wrong =
          otherBuffersSize(engine.terms, counts.trace, transfer))
    return {practice(), *wrong};
  if (const std::optional<WrongCount> wrong = countsElementsElsewhere(engine, transfer))
    return {practice(), *wrong};
  if (const auto wrong = countsElementsOfKernel(engine.terms, counts.trace, transfer))
    return {practice(), *wrong};
  if (const std::optional<WrongCount> wrong = fillsOneOfMany(engine.terms, counts.trace, transfer))
    return {practice(), *wrong};
  return {tried};
}

Decision<WrongCount> decide(Engine &engine, const AllocatesBytes &allocates) {
  const Allocation &made = allocates.event;
  const Object &object = *made.object;
  const Type *element = object.type;
  if (!object.size || !element || element->size <= 1 || element->isAggregate() ||
      isMultipleOf(object.size, element->size))
    return {proved};
  if (made.place.text().contains("sizeof"))
    return {tried};
  for (const Allocation &other : allocates.trace.allocations)
    if (other.stack == made.stack && other.object->size && other.object->type == element &&
        isCountOf(engine.terms, unwrapped(object.size), unwrapped(other.object->size),
                  element->size) &&
        other.place.text().contains("sizeof"))
      return {practice(),
              {WrongCount::Kind::Elements, &object, nullptr, element, element->size, other.place}};
  return {tried};
}

} // namespace cudalint
