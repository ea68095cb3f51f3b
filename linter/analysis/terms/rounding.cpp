#include "analysis/terms/rounding.h"

#include <llvm/ADT/SmallPtrSet.h>

namespace cudalint {
namespace {

bool hasShape(Term term, Shape shape) {
  return term->shape == shape &&
         (term->isConstant() || term->kind == Kind::Real || term->kind == Kind::RealMath);
}

bool isQuotient(Term term) {
  return term->kind == Kind::Quotient || (term->isConstant() && term->shape == Shape::Divide);
}

using Summands = llvm::SmallVector<std::pair<Term, Int>, 4>;

/// The parts of a sum as they were written, also where constants were folded.
void addSummands(Terms &terms, Term term, Int sign, unsigned depth, Summands &summands) {
  term = unwrapped(term);
  if (term->kind == Kind::Sum) {
    for (const auto [operand, coefficient] : llvm::zip(term->operands, term->coefficients))
      summands.emplace_back(operand, sign * coefficient);
    if (term->value != 0)
      summands.emplace_back(terms.number(term->value), sign);
  } else if (term->isConstant() && (term->shape == Shape::Add || term->shape == Shape::Subtract) &&
             depth > 0) {
    addSummands(terms, (*term)[0], sign, depth - 1, summands);
    addSummands(terms, (*term)[1], term->shape == Shape::Add ? sign : -sign, depth - 1, summands);
  } else {
    summands.emplace_back(term, sign);
  }
}

/// The `n` of a dividend written as `n + divisor - 1`, or null.
Term sizeBeforePadding(Terms &terms, Term dividend, Term divisor) {
  dividend = unwrapped(dividend);
  divisor = unwrapped(divisor);
  const Term size = terms.linear({dividend, divisor}, {1, -1}, 1);
  if (!divisor->isConstant()) {
    const llvm::ArrayRef<Term> parts = summandsOf(divisor);
    return llvm::all_of(parts,
                        [&](Term part) {
                          return coefficientOf(dividend, part) == coefficientOf(divisor, part);
                        })
               ? size
               : nullptr;
  }
  // A size such as `n - 2` eats into the padding, so the rule of thumb is "most of a block".
  if (!dividend->isConstant())
    return dividend->kind == Kind::Sum && 2 * dividend->value >= divisor->value ? size : nullptr;
  Summands summands;
  addSummands(terms, dividend, 1, 2, summands);
  const auto isPadding = [&](const auto &summand) {
    return summand.second > 0 &&
           (summand.first->is(divisor->value) || summand.first->is(divisor->value - 1));
  };
  if (summands.size() < 2 || llvm::none_of(summands, isPadding))
    return nullptr;
  const auto *written =
      llvm::find_if(summands, [&](const auto &summand) { return summand.first->is(size->value); });
  return written == summands.end() ? size : written->first;
}

Term asInteger(Terms &terms, Term real) {
  if (hasShape(real, Shape::ToReal))
    return (*real)[0];
  if (hasShape(real, Shape::Multiply)) {
    const Term left = asInteger(terms, (*real)[0]);
    const Term right = asInteger(terms, (*real)[1]);
    return left && right ? terms.multiply(left, right) : nullptr;
  }
  if (real->kind != Kind::Real)
    return nullptr;
  const Term whole = terms.realMath(Shape::ToInteger, {real});
  return whole->isConstant() && static_cast<double>(whole->value) == realValue(real->value)
             ? terms.number(whole->value)
             : nullptr;
}

std::optional<Rounding> realRounding(Terms &terms, Term real) {
  const bool isUp = hasShape(real, Shape::Ceiling);
  if (isUp || hasShape(real, Shape::Floor))
    real = (*real)[0];
  if (hasShape(real, Shape::ToReal))
    return roundingOf(terms, (*real)[0]);
  if (!hasShape(real, Shape::Divide))
    return std::nullopt;
  const Term size =
      asInteger(terms, hasShape((*real)[0], Shape::Ceiling) ? (*(*real)[0])[0] : (*real)[0]);
  const Term divisor = asInteger(terms, (*real)[1]);
  if (!size || !divisor)
    return std::nullopt;
  const Term unpadded = isUp ? nullptr : sizeBeforePadding(terms, size, divisor);
  return Rounding{unpadded ? unpadded : size, divisor, isUp || unpadded};
}

} // namespace

std::optional<Rounding> roundingOf(Terms &terms, Term blocks) {
  blocks = unwrapped(blocks);
  if (blocks->kind == Kind::Max && ((*blocks)[0]->is(1) || (*blocks)[1]->is(1)))
    return roundingOf(terms, (*blocks)[(*blocks)[0]->is(1) ? 1 : 0]);
  if (hasShape(blocks, Shape::ToInteger))
    return realRounding(terms, (*blocks)[0]);
  if (blocks->kind == Kind::ShiftRight && (*blocks)[1]->isConstant()) {
    const Term divisor = terms.number(powerOfTwo((*blocks)[1]->value));
    const Term size = sizeBeforePadding(terms, (*blocks)[0], divisor);
    return Rounding{size ? size : unwrapped((*blocks)[0]), divisor, size != nullptr};
  }
  if (isQuotient(blocks)) {
    const Term size = sizeBeforePadding(terms, (*blocks)[0], (*blocks)[1]);
    return Rounding{size ? size : unwrapped((*blocks)[0]), (*blocks)[1], size != nullptr};
  }
  // `n % b ? n / b + 1 : n / b`
  if (blocks->kind == Kind::Choice) {
    const std::optional<Rounding> first = roundingOf(terms, (*blocks)[1]);
    const std::optional<Rounding> second = roundingOf(terms, (*blocks)[2]);
    if (!first || !second || first->isUp == second->isUp)
      return std::nullopt;
    const Rounding &down = first->isUp ? *second : *first;
    return Rounding{down.size, down.divisor, true};
  }
  // `(n - 1) / b + 1` and `n / b + (n % b != 0)`. A plain `n / b + 1` has room for `n + 1`.
  Summands summands;
  addSummands(terms, blocks, 1, 1, summands);
  if (summands.size() != 2 || summands[0].second != 1 || summands[1].second != 1)
    return std::nullopt;
  const bool isQuotientFirst = isQuotient(summands[0].first);
  const Term quotient = summands[isQuotientFirst ? 0 : 1].first;
  const Term extra = summands[isQuotientFirst ? 1 : 0].first;
  if (!isQuotient(quotient) || !Range{0, 1}.contains(extra->range))
    return std::nullopt;
  const Term dividend = unwrapped((*quotient)[0]);
  if (hasShape(dividend, Shape::Subtract) && (*dividend)[1]->is(1))
    return Rounding{(*dividend)[0], (*quotient)[1], true};
  const Int divisor = (*quotient)[1]->constant().value_or(0);
  const bool leavesRest = dividend->isConstant() && divisor != 0 && dividend->value % divisor != 0;
  const bool addsAlways = extra->is(1) && !leavesRest;
  return Rounding{addsAlways ? terms.add(dividend, 1) : dividend, (*quotient)[1], true};
}

std::optional<CappedGrid> cappedGridOf(Term blocks) {
  const Term value = unwrapped(blocks);
  for (const size_t side : {0U, 1U})
    if (value->kind == Kind::Min && (*value)[side]->isConstant())
      return CappedGrid{(*value)[1 - side], (*value)[side]->value};
  return std::nullopt;
}

Term withoutCap(Term blocks) { return cappedGridOf(blocks).value_or(CappedGrid{blocks}).blocks; }

bool isSameValue(Term left, Term right) {
  return unwrapped(left) == unwrapped(right) || (left->isConstant() && right->is(left->value));
}

bool isBuiltFrom(Term term, Term part) {
  llvm::SmallPtrSet<Term, 16> seen;
  const auto search = [&](const auto &self, Term inner) -> bool {
    return inner == part ||
           (inner->id > part->id && seen.insert(inner).second &&
            llvm::any_of(inner->operands, [&](Term operand) { return self(self, operand); }));
  };
  return search(search, term);
}

bool isCountOf(Terms &terms, Term count, Term bytes, Int elementSize) {
  if (!count->isConstant())
    return terms.scale(count, elementSize) == bytes;
  return bytes->is(count->value * elementSize) && bytes->shape == Shape::Multiply &&
         isBuiltFrom(bytes, count);
}

Term withoutMultiples(Terms &terms, Term term, Int unit) {
  if (term->kind != Kind::Sum)
    return term;
  llvm::SmallVector<Int, 8> rests;
  for (const Int coefficient : term->coefficients)
    rests.push_back(coefficient % unit);
  return terms.linear(term->operands, rests, term->value % unit);
}

} // namespace cudalint
