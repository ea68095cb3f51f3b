#include "analysis/terms/terms.h"

namespace cudalint {
namespace {

/// A sum's single scaled part as that part and its factor; any other term times 1.
std::pair<Term, Int> unscaled(Term term) {
  if (term->kind == Kind::Sum && term->operands.size() == 1 && term->value == 0)
    return {(*term)[0], term->coefficients[0]};
  return {term, 1};
}

bool isPowerOfTwo(Int value) { return value > 0 && (value & (value - 1)) == 0; }

/// A number that divides every value of `term`; 0 if the term is 0.
Int knownDivisor(Term term) {
  if (term->kind != Kind::Sum)
    return term->isConstant() ? magnitude(term->value) : 1;
  Int divisor = term->value;
  for (const Int coefficient : term->coefficients)
    divisor = greatestCommonDivisor(divisor, coefficient);
  return divisor;
}

bool liesBelow(Term term, Int limit) {
  return !term->has(Nominal) && Range{0, limit - 1}.contains(term->range);
}

} // namespace

Term Terms::fold(Kind kind, llvm::ArrayRef<Term> operands, Shape shape, Int value) {
  TermNode node{
      .kind = kind, .shape = kind == Kind::RealMath ? shape : Shape::Plain, .value = value};
  llvm::SmallVector<Int, 2> values;
  llvm::SmallVector<Term, 2> plainOperands;
  for (const Term operand : operands) {
    plainOperands.push_back(plain(operand));
    if (operand->isConstant() || operand->kind == Kind::Real)
      values.push_back(operand->value);
  }
  node.operands = plainOperands;
  const std::optional<Int> result =
      values.size() == operands.size() ? apply(node, values) : std::nullopt;
  if (!result)
    return intern(node);
  if (kind == Kind::RealMath && shape != Shape::ToInteger && shape != Shape::Less)
    return intern({.kind = Kind::Real, .shape = shape, .value = *result, .operands = operands});
  return shape == Shape::Plain || shape == Shape::Less ? number(*result)
                                                       : shaped(*result, shape, operands);
}

Term Terms::linear(llvm::ArrayRef<Term> parts, llvm::ArrayRef<Int> factors, Int constant) {
  // Most sums are of a number and one plain part, as a member's address is.
  if (parts.size() == 1 && factors[0] == 1 && !parts[0]->isConstant() &&
      parts[0]->kind != Kind::Sum)
    return constant == 0 ? parts[0]
                         : intern({.kind = Kind::Sum,
                                   .value = constant,
                                   .operands = parts,
                                   .coefficients = factors});
  llvm::SmallVector<std::pair<Term, Int>, 8> summands;
  for (const auto [part, factor] : llvm::zip(parts, factors)) {
    if (part->isConstant() || part->kind == Kind::Sum)
      constant = saturate(constant + saturatingProduct(part->value, factor));
    if (part->kind == Kind::Sum)
      for (const auto [inner, coefficient] : llvm::zip(part->operands, part->coefficients))
        summands.emplace_back(inner, saturatingProduct(coefficient, factor));
    else if (!part->isConstant())
      summands.emplace_back(part, factor);
  }
  llvm::sort(summands,
             [](const auto &left, const auto &right) { return left.first->id < right.first->id; });
  llvm::SmallVector<Term, 8> operands;
  llvm::SmallVector<Int, 8> coefficients;
  for (const auto &[part, factor] : summands) {
    if (operands.empty() || operands.back() != part) {
      operands.push_back(part);
      coefficients.push_back(0);
    }
    coefficients.back() += factor;
    if (coefficients.back() == 0) {
      operands.pop_back();
      coefficients.pop_back();
    }
  }
  if (operands.empty())
    return number(constant);
  if (operands.size() == 1 && coefficients[0] == 1 && constant == 0)
    return operands[0];
  return intern(
      {.kind = Kind::Sum, .value = constant, .operands = operands, .coefficients = coefficients});
}

Term Terms::add(Term left, Term right) {
  if (left->isConstant() && right->isConstant())
    return shaped(saturate(left->value + right->value), Shape::Add, {left, right});
  return rejoined(linear({left, right}, {1, 1}, 0));
}

/// `i % w + w * (i / w)` is `i`: an index that was taken apart and put together again.
Term Terms::rejoined(Term sum) {
  if (sum->kind != Kind::Sum)
    return sum;
  for (const auto [rest, factor] : llvm::zip(sum->operands, sum->coefficients)) {
    if (rest->kind != Kind::Remainder || !rest->has(OnCoordinates))
      continue;
    const Term whole = multiply((*rest)[1], divide((*rest)[0], (*rest)[1]));
    if (const auto [part, scale] = unscaled(whole); part->kind != Kind::Sum &&
                                                    !part->isConstant() &&
                                                    coefficientOf(sum, part) == factor * scale)
      return linear({sum, rest, whole, (*rest)[0]}, {1, -factor, -factor, factor}, 0);
  }
  return sum;
}

Term Terms::subtract(Term left, Term right) {
  if (left->isConstant() && right->isConstant())
    return shaped(saturate(left->value - right->value), Shape::Subtract, {left, right});
  // `i - i / w * w` is `i % w`.
  if (right->kind == Kind::Product && left->has(OnCoordinates))
    for (const size_t side : {0U, 1U})
      if (const Term row = (*right)[side];
          row->kind == Kind::Quotient && (*row)[0] == left && (*row)[1] == (*right)[1 - side])
        return remainder(left, (*row)[1]);
  return difference(left, right);
}

Term Terms::multiply(Term left, Term right) {
  if (left->isConstant() && right->isConstant())
    return fold(Kind::Product, {left, right}, Shape::Multiply);
  if (left->isConstant() || right->isConstant())
    return left->isConstant() ? scale(right, left->value) : scale(left, right->value);
  auto [first, firstFactor] = unscaled(left);
  auto [second, secondFactor] = unscaled(right);
  if (second->id < first->id)
    std::swap(first, second);
  return scale(fold(Kind::Product, {first, second}), saturatingProduct(firstFactor, secondFactor));
}

/// Writes `term` as `divisor * first + second`, where neither is negative. `first` may be 0.
std::pair<Term, Term> Terms::splitMultiples(Term term, Int divisor) {
  if (term->kind != Kind::Sum)
    return {falseTerm, term};
  llvm::SmallVector<Int, 8> factors;
  for (const Int coefficient : term->coefficients)
    factors.push_back(coefficient % divisor == 0 ? coefficient / divisor : 0);
  const bool isWhole = !llvm::is_contained(factors, 0);
  const Term multiples =
      linear(term->operands, factors, isWhole ? floorQuotient(term->value, divisor) : 0);
  const Term rest = linear({term, multiples}, {1, -divisor}, 0);
  if (rest->is(0) || (multiples->range.low >= 0 && rest->range.low >= 0))
    return {multiples, rest};
  return {falseTerm, term};
}

Term Terms::divide(Term dividend, Term divisor) {
  if (dividend->isConstant() || !divisor->isConstant() || divisor->value <= 0)
    return fold(Kind::Quotient, {dividend, divisor}, Shape::Divide);
  if (divisor->is(1))
    return dividend;
  const auto [multiples, rest] = splitMultiples(dividend, divisor->value);
  return liesBelow(rest, divisor->value)
             ? multiples
             : linear({multiples, fold(Kind::Quotient, {rest, divisor})}, {1, 1}, 0);
}

Term Terms::remainder(Term dividend, Term divisor) {
  if (dividend->isConstant() || !divisor->isConstant() || divisor->value <= 0)
    return fold(Kind::Remainder, {dividend, divisor}, Shape::Remainder);
  if (divisor->is(1))
    return falseTerm;
  const Term rest = splitMultiples(dividend, divisor->value).second;
  return liesBelow(rest, divisor->value) ? rest : fold(Kind::Remainder, {rest, divisor});
}

Term Terms::shiftRight(Term value, Term count) {
  if (count->isConstant() && value->range.low >= 0)
    return divide(value, number(powerOfTwo(count->value)));
  return fold(Kind::ShiftRight, {value, count});
}

Term Terms::bitwise(Kind kind, Term left, Term right) {
  if ((left->isConstant() && !right->isConstant()) ||
      (!right->isConstant() && right->id < left->id))
    std::swap(left, right);
  if (kind == Kind::BitAnd && right->isConstant() && isPowerOfTwo(right->value + 1) &&
      left->range.low >= 0)
    return remainder(left, number(right->value + 1));
  // A mask of high bits rounds down, and `(n + 255) & ~255` should be seen to pad.
  for (const Int width : {Int{0}, powerOfTwo(32), powerOfTwo(64)}) {
    const Int unit = width - right->value;
    if (kind == Kind::BitAnd && right->isConstant() && isPowerOfTwo(unit) && left->range.low >= 0 &&
        !left->has(OnAddress) && (width == 0 || left->range.high < width))
      return multiply(divide(left, number(unit)), number(unit));
  }
  if (right->is(0))
    return kind == Kind::BitAnd ? right : left;
  const auto isFlag = [](Term term) {
    return term->isCondition() || (term->type && term->type->kind == Type::Kind::Bool);
  };
  if (kind != Kind::BitXor && isFlag(left) && isFlag(right))
    return kind == Kind::BitAnd ? both(isNonZero(left), isNonZero(right))
                                : either(isNonZero(left), isNonZero(right));
  // Fields that do not overlap add up.
  for (const auto &[high, low] : {std::pair(left, right), std::pair(right, left)})
    if (const Int unit = knownDivisor(high);
        kind != Kind::BitAnd && unit > 1 && liesBelow(low, unit & -unit))
      return add(high, low);
  return fold(kind, {left, right});
}

Term Terms::extreme(Kind kind, Term left, Term right) {
  const Term gap = difference(left, right);
  if (!gap->has(Nominal) && (gap->range.high <= 0 || gap->range.low >= 0))
    return (gap->range.high <= 0) == (kind == Kind::Min) ? left : right;
  return left->id < right->id ? fold(kind, {left, right}) : fold(kind, {right, left});
}

Term Terms::wrap(Term term, unsigned bits, bool isSigned) {
  if (Range::ofType(bits, isSigned).contains(term->range))
    return term;
  if (term->kind == Kind::Wrap && magnitude(term->value) >= bits)
    return wrap((*term)[0], bits, isSigned);
  return fold(Kind::Wrap, {term}, Shape::Plain, isSigned ? -Int{bits} : Int{bits});
}

Term Terms::realMath(Shape operation, llvm::ArrayRef<Term> operands) {
  const Term operand = operands.front();
  const bool isWhole = operand->kind == Kind::RealMath && operand->shape == Shape::ToReal;
  if (isWhole && operation == Shape::ToInteger)
    return (*operand)[0];
  if (isWhole && (operation == Shape::Ceiling || operation == Shape::Floor))
    return operand;
  return fold(Kind::RealMath, operands, operation);
}

} // namespace cudalint
