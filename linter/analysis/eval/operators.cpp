#include "analysis/eval/operators.h"

#include "analysis/eval/evaluator.h"
#include "analysis/eval/owners.h"
#include "analysis/models/model.h"
#include "analysis/terms/rounding.h"
#include "analysis/trace/pointers.h"
#include "model/walk.h"

namespace cudalint {
namespace {

Shape realOperation(Op op) {
  switch (op) {
  case Op::Add:
    return Shape::Add;
  case Op::Multiply:
    return Shape::Multiply;
  case Op::Divide:
    return Shape::Divide;
  default:
    return Shape::Subtract;
  }
}

bool isBuiltFromDivisor(Term factor, Term divisor) {
  return isSameValue(factor, divisor) || isBuiltFrom(factor, divisor) ||
         (factor->isConstant() && divisor->isConstant());
}

bool isNarrow(const Type *type) { return type->isInteger() && type->bits() == 32; }

/// A row that is picked by a 64-bit stride has at least this many elements.
constexpr Int shortestRow = 16;
constexpr Int guessedElementBytes = 4;

/// Whether `index` multiplies `part` by a size.
bool countsRows(Term index, Term part) {
  return llvm::any_of(summandsOf(index), [&](Term summand) {
    return summand != part && summand->kind == Kind::Product && !summand->has(OnCarried) &&
           llvm::any_of(summand->operands, [&](Term factor) { return unwrapped(factor) == part; });
  });
}

/// Whether it adds up a block's place times a size.
bool goesByRows(Term index) {
  return llvm::any_of(summandsOf(index), [](Term summand) {
    return summand->kind == Kind::Product && summand->has(OnHost) && summand->has(OnBlock) &&
           !summand->has(OnData | OnCarried);
  });
}

/// Whether `whole` holds `part`, or is a sum that holds a multiple of its variable summands.
bool holdsAllOf(Term whole, Term part) {
  return mentions(whole, part) || llvm::all_of(summandsOf(part), [&](Term summand) {
           const Int factor = coefficientOf(whole, summand);
           return factor != 0 && factor % coefficientOf(part, summand) == 0;
         });
}

/// In an unsigned sum, a negative number that has been converted still takes away from the other.
Term asSummand(Terms &terms, Term value, Term other, const Type &type) {
  const bool wasNegative = value->isConstant() && !other->isConstant() && type.isInteger() &&
                           !type.isSigned && value->value > powerOfTwo(type.bits() - 1);
  return wasNegative ? terms.number(value->value - powerOfTwo(type.bits())) : value;
}

/// An element of a member that is a few pointers is one of those, and not the next member.
Term withinSlots(Terms &terms, Term index, const Node &element) {
  const Node &member = underConversions(element[0]);
  const Type *array = member.op == Op::Member ? member.type->element : nullptr;
  if (!array || !isFewSlots(*array) || element.integer != Int{array->element->size})
    return index;
  Term slot = terms.number(0);
  for (Int other = 1; other < array->size / array->element->size; ++other)
    slot = terms.choice(terms.compare(Kind::Equals, index, other), terms.number(other), slot);
  return slot;
}

} // namespace

void Operators::beginKernel() {
  narrowProducts.clear();
  widenings.clear();
}

Term Operators::coordinate(const Node &node) {
  KernelRun *run = machine.run;
  if (!run)
    return machine.unknown(node.type);
  const size_t axis = axisOf(node);
  switch (coordinateOf(node)) {
  case Coordinate::ThreadIdx:
    return run->threadIdx[axis];
  case Coordinate::BlockIdx:
    return run->blockIdx[axis];
  case Coordinate::BlockDim:
    return run->block[axis];
  case Coordinate::GridDim:
    break;
  }
  run->readsGridDim[axis] = true;
  return run->grid[axis];
}

Term Operators::convertInteger(Term value, const Node &source, const Type *type) {
  if (type->size > source.type->size) {
    if (machine.run && machine.isRecording() && isNarrow(source.type))
      if (const Product inner = narrowProducts.lookup(value); inner.place)
        widenings.push_back({machine.event(inner.place), value, source.type, nullptr, true, false,
                             1, inner.value, inner.isCutDown});
    if (const auto product = hostProducts.find(value); product != hostProducts.end() &&
                                                       !machine.run && machine.isRecording() &&
                                                       isNarrow(source.type))
      machine.trace.narrowSizes.push_back(product->second);
    value = machine.observe(value, source.type);
  } else if (value->kind == Kind::Wrap && magnitude(value->value) >= type->bits()) {
    value = (*value)[0];
  }
  const bool isCut = isNarrow(type) && source.type->size > type->size;
  const bool isCutOnHost = isCut && !machine.run && machine.isRecording();
  if (isCutOnHost && value->role == Role::Input)
    machine.trace.narrowProducts.push_back({machine.event(source.place), value, type});
  if (isCutOnHost && source.place && unwrapped(value)->kind == Kind::Product) {
    NarrowIndex cut{machine.event(source.place), unwrapped(value), type};
    cut.isCutDown = true;
    machine.trace.narrowProducts.push_back(hostProducts[value] = cut);
  }
  if (isCut && machine.run && source.place && goesByRows(value))
    narrowProducts.try_emplace(value, Product{source.place, value, /*isCutDown=*/true});
  return value->isConstant() ? machine.observe(value, type) : value;
}

Term Operators::convert(const Node &node) {
  const Term value = evaluate(node[0]);
  const Type *from = node[0].type;
  const Type *to = node.type;
  // A caller's `void *` is the record that the code first takes it for.
  if (Object *handle = pointee(value);
      handle && handle->isOutside && !machine.run && to->isPointer() && to->element &&
      to->element->fields.size() > 4 && (!handle->type || handle->type->size == 0))
    handle->type = to->element;
  if (from == to || (from->isPointer() && to->isPointer()) || (from->isReal() && to->isReal()))
    return value;
  if (from->isIntegerLike() && to->kind == Type::Kind::Bool) {
    machine.testStatus(value);
    return terms.isNonZero(machine.observe(value, from));
  }
  if (from->isIntegerLike() && to->isPointer())
    return value->is(0) ? memory.nullPointer() : value;
  if (from->isIntegerLike() && to->isInteger())
    return convertInteger(value, node[0], to);
  if (from->isIntegerLike() && to->isReal())
    return machine.realMath(Shape::ToReal, {machine.observe(value, from)}, to);
  if (from->isReal() && to->isInteger())
    return machine.observe(machine.realMath(Shape::ToInteger, {value}, to), to);
  machine.loseTrackOf(value);
  return machine.pure("convert", {value}, to);
}

/// An address that is rounded stays in its object, whose start is taken to be aligned as well.
/// Null if the object is not known.
Term Operators::alignedDown(Term address, Int alignment) {
  const auto targets = machine.targets(address);
  if (alignment < 2 || alignment > powerOfTwo(16) ||
      !llvm::isPowerOf2_32(static_cast<uint32_t>(alignment)) || targets.size() != 1 ||
      !targets[0].object || targets[0].object->space == Space::Null)
    return nullptr;
  const Term unit = terms.number(alignment);
  machine.noteRemainder(address, unit);
  return terms.add(terms.address(targets[0].object),
                   terms.multiply(terms.divide(targets[0].offset, unit), unit));
}

Term Operators::integerArithmetic(const Node &node, Term left, Term right) {
  const auto seen = [&](Term value, size_t index) {
    return machine.observe(value, node[index].type);
  };
  switch (node.op) {
  case Op::Negate:
    return terms.subtract(nothing(), left);
  case Op::Complement:
    return terms.linear({left}, {-1}, -1);
  case Op::Add:
    return terms.add(asSummand(terms, left, right, *node.type),
                     asSummand(terms, right, left, *node.type));
  case Op::Subtract:
    return terms.subtract(left, asSummand(terms, right, left, *node.type));
  case Op::Multiply:
    if (const Term aligned = left->kind == Kind::Quotient && left->has(OnAddress) &&
                                     right->isConstant() && (*left)[1]->is(right->value)
                                 ? alignedDown(unwrapped((*left)[0]), right->value)
                                 : nullptr)
      return aligned;
    // `n / 256 * 256` shows, as `n % 256` does, that the code knows about the rest.
    for (const auto &[quotient, factor] : {std::pair(left, right), std::pair(right, left)})
      if ((quotient->kind == Kind::Quotient ||
           (quotient->isConstant() && quotient->shape == Shape::Divide)) &&
          !machine.run && isBuiltFromDivisor(factor, (*quotient)[1]))
        machine.noteRemainder((*quotient)[0], factor);
    return terms.multiply(left, right);
  case Op::Divide:
    return terms.divide(seen(left, 0), seen(right, 1));
  case Op::Remainder:
    machine.noteRemainder(seen(left, 0), right);
    return terms.remainder(seen(left, 0), seen(right, 1));
  case Op::ShiftLeft:
    return terms.shiftLeft(left, seen(right, 1));
  case Op::ShiftRight:
    return terms.shiftRight(seen(left, 0), seen(right, 1));
  case Op::BitAnd:
    if (const Term aligned =
            right->isConstant() && left->has(OnAddress)
                ? alignedDown(left, -terms.wrap(right, node.type->bits(), true)->value)
                : nullptr)
      return aligned;
    if (right->isConstant() && right->value > 0 && (right->value & (right->value + 1)) == 0)
      machine.noteRemainder(seen(left, 0), terms.add(right, 1));
    return terms.bitwise(Kind::BitAnd, seen(left, 0), seen(right, 1));
  default:
    return terms.bitwise(node.op == Op::BitOr ? Kind::BitOr : Kind::BitXor, seen(left, 0),
                         seen(right, 1));
  }
}

void Operators::noteHostProduct(const Node &node, Term exact, Term result) {
  const bool mayWrap = exact->isConstant()
                           ? exact->value != result->value
                           : exact->kind == Kind::Product || terms.hostVariables(exact).size() > 1;
  if (!mayWrap || !machine.isRecording())
    return;
  hostProducts[result] = {machine.event(node.place), exact, node.type, nullptr, true};
  machine.trace.narrowProducts.push_back(hostProducts[result]);
}

Term Operators::arithmetic(const Node &node) {
  const Term left = evaluate(node[0]);
  const Term right = node.operands.size() > 1 ? evaluate(node[1]) : left;
  machine.testStatus(left);
  machine.testStatus(right);
  if (node.type->isReal())
    return machine.realMath(realOperation(node.op),
                            {node.op == Op::Negate ? terms.real(0) : left, right}, node.type);
  if (!node.type->isIntegerLike())
    return machine.pure("arithmetic", {left, right, terms.number(static_cast<Int>(node.op))},
                        node.type);
  const Term result = integerArithmetic(node, left, right);
  const Term observed = result->isConstant() ? machine.observe(result, node.type) : result;
  if (node.op == Op::Multiply && !machine.run && isNarrow(node.type))
    noteHostProduct(node, result, observed);
  if (result->isConstant())
    return observed;
  if (machine.run && isNarrow(node.type)) {
    // A sum stands where the product inside it does: that is what needs widening.
    const bool grows = node.op == Op::Multiply || node.op == Op::ShiftLeft;
    const Term larger = magnitude(left->range.high) >= magnitude(right->range.high) ? left : right;
    if (grows)
      narrowProducts.try_emplace(result, Product{node.place, result});
    else if (const Product inner = narrowProducts.lookup(larger);
             inner.place && (node.op == Op::Add || (node.op == Op::Subtract && larger == left &&
                                                    holdsAllOf(result, inner.value))))
      narrowProducts.try_emplace(result, inner);
  }
  return result;
}

Term Operators::comparison(const Node &node) {
  Term left = evaluate(node[0]);
  Term right = evaluate(node[1]);
  machine.testStatus(left);
  machine.testStatus(right);
  left = machine.observe(left, node[0].type);
  right = machine.observe(right, node[1].type);
  // Each comparison is `<` or `==`, perhaps swapped, perhaps negated.
  if (node.op == Op::Greater || node.op == Op::LessEqual)
    std::swap(left, right);
  const bool isEquality = node.op == Op::Equal || node.op == Op::NotEqual;
  Term holds = nullptr;
  if (node[0].type->isIntegerLike() && node[1].type->isIntegerLike())
    holds = isEquality ? terms.equal(left, right) : terms.less(left, right);
  else if (node[0].type->isReal() && !isEquality)
    holds = terms.isNonZero(machine.realMath(Shape::Less, {left, right}, nullptr));
  else if (left->kind == Kind::Real && right->kind == Kind::Real)
    holds = terms.truth(realValue(left->value) == realValue(right->value));
  else
    holds = terms.isNonZero(machine.pure(isEquality ? "==" : "<", {left, right}, nullptr));
  return node.op == Op::Less || node.op == Op::Greater || node.op == Op::Equal
             ? holds
             : terms.negate(holds);
}

void Operators::noteIndex(Term base, Term index, const Node &element) {
  const Node &source = element[1];
  const auto found = machine.targets(base);
  const auto *global = llvm::find_if(found, [](const Target &target) {
    return !target.object || target.object->isGlobalMemory();
  });
  if (global == found.end())
    return;
  const auto note = [&](NarrowIndex narrow, Int elementsOfOne) {
    narrow.when = terms.both(when, global->when);
    narrow.object = global->object;
    narrow.elementBytes = magnitude(element.integer) * elementsOfOne;
    machine.run->narrowIndexes.push_back(narrow);
  };
  if (const Product inner = narrowProducts.lookup(index); inner.place && isNarrow(source.type))
    note({machine.event(inner.place), index, source.type, nullptr, false, false, 1, inner.value,
          inner.isCutDown},
         1);
  else if (!isNarrow(source.type))
    for (NarrowIndex widened : llvm::ArrayRef(widenings).take_back(32)) {
      if (!holdsAllOf(index, widened.value))
        continue;
      // An element of unknown type has a guessed size, and it is the analysis that has widened.
      widened.isWidened = !index->has(OnCarried);
      note(widened, !widened.isWidened                 ? guessedElementBytes
                    : countsRows(index, widened.value) ? shortestRow
                                                       : 1);
    }
}

Term Operators::element(const Node &node) {
  const Term base = evaluate(node[0]);
  Term index = evaluate(node[1]);
  if (node.op == Op::Difference) {
    const Term bytes = terms.linear({base, index}, {1, -1}, 0);
    const Object *object = onlyObjectOf(terms, base, when);
    const bool isWithinOne =
        !bytes->has(OnAddress) || (object && object == onlyObjectOf(terms, index, when));
    return isWithinOne ? terms.divide(bytes, terms.number(node.integer))
                       : machine.pure("a distance", {bytes}, &extentCell);
  }
  if (machine.run && machine.isRecording() && !index->isConstant())
    noteIndex(base, index, node);
  // Addresses wrap at 64 bits, so there an index that has gone below zero is simply negative.
  if (node[1].type->size < 8)
    index = machine.observe(index, node[1].type);
  else if (index->kind == Kind::Wrap && index->value == 64)
    index = (*index)[0];
  else if (index->isConstant())
    index = terms.wrap(index, 64, true);
  // Only a subscript is held to the array: `slots + count` may be its end.
  if (!machine.run && !index->isConstant() && node.place && node.place.text().ends_with("]"))
    index = withinSlots(terms, index, node);
  return terms.linear({base, index}, {1, node.integer}, 0);
}

} // namespace cudalint
