#include "engine/solve/intervals.h"

namespace cudalint {
namespace {

constexpr Range no{0, 0};
constexpr Range yes{1, 1};

/// The values of `x` for which `factor * x` lies in `range`.
Range dividedBy(Range range, Int factor) {
  if (factor < 0)
    return dividedBy({-range.high, -range.low}, -factor);
  return {range.low <= -infinity ? -infinity : -floorQuotient(-range.low, factor),
          range.high >= infinity ? infinity : floorQuotient(range.high, factor)};
}

} // namespace

void Intervals::restrict(Term term, Range range) {
  const auto [slot, isNew] = facts.try_emplace(term, range);
  slot->second = slot->second.intersect(range);
  if (isNew && term->kind == Kind::Sum)
    sums.push_back(term);
  known.clear();
}

/// Learns that `term` lies in `range`, and what follows for its operands.
bool Intervals::narrow(Term term, Range range, unsigned depth) {
  const Range before = of(term);
  range = range.intersect(before);
  if (range.isEmpty() || term->isConstant())
    return !range.isEmpty();
  if (!range.contains(before))
    restrict(term, range);
  else if (term->isLeaf() || !facts.contains(term))
    return true;
  if (depth == 0)
    return true;
  if (term->kind == Kind::Quotient && (*term)[1]->isConstant() && (*term)[1]->value > 0 &&
      of((*term)[0]).low >= 0) {
    const Int divisor = (*term)[1]->value;
    return narrow((*term)[0], (range * Range{divisor, divisor}) + Range{0, divisor - 1}, depth - 1);
  }
  if (term->kind == Kind::Wrap && term->wrapRange().contains(of((*term)[0])))
    return narrow((*term)[0], range, depth - 1);
  if (term->kind != Kind::Sum)
    return true;
  llvm::SmallVector<Range, 8> parts;
  for (const auto [operand, coefficient] : llvm::zip(term->operands, term->coefficients))
    parts.push_back(of(operand) * Range{-coefficient, -coefficient});
  for (size_t index = 0; index < parts.size(); ++index) {
    Range rest = range + Range{-term->value, -term->value};
    for (size_t other = 0; other < parts.size(); ++other)
      if (other != index)
        rest = rest + parts[other];
    if (!narrow((*term)[index], dividedBy(rest, term->coefficients[index]), depth - 1))
      return false;
  }
  return true;
}

bool Intervals::assume(Term condition) {
  constexpr unsigned depth = 3;
  for (unsigned round = 0; round < 2; ++round)
    for (const Term part : conjuncts(condition)) {
      if (of(part).high == 0)
        return false;
      if (part->kind < Kind::AtMost || part->kind > Kind::Equals)
        continue;
      const Range allowed{part->kind == Kind::AtMost ? -infinity : part->value,
                          part->kind == Kind::AtLeast ? infinity : part->value};
      if (!narrow((*part)[0], allowed, depth))
        return false;
    }
  return true;
}

/// A guard bounds `i`, and the offset is `4 * i + 8`: a sum may hold a multiple of a bounded one.
Range Intervals::ofSum(Term sum, Range plain) {
  for (const Term bounded : sums) {
    const Int factor = coefficientOf(sum, (*bounded)[0]) / bounded->coefficients[0];
    if (factor == 0 || bounded == sum)
      continue;
    const Int constant = sum->value - (factor * bounded->value);
    Range range = (facts[bounded] * Range{factor, factor}) + Range{constant, constant};
    for (const auto [operand, coefficient] : llvm::zip(sum->operands, sum->coefficients))
      if (const Int left = coefficient - (factor * coefficientOf(bounded, operand)); left != 0)
        range = range + (of(operand) * Range{left, left});
    if (llvm::all_of(bounded->operands,
                     [&](Term operand) { return coefficientOf(sum, operand) != 0; }))
      plain = plain.intersect(range);
  }
  return plain;
}

Range Intervals::ofCondition(Term condition, llvm::ArrayRef<Range> operands) {
  if (!condition->isComparison()) {
    const bool isAnd = condition->kind == Kind::And;
    Range result = isAnd ? yes : no;
    for (const Range operand : operands)
      result = isAnd
                   ? Range{std::min(result.low, operand.low), std::min(result.high, operand.high)}
                   : Range{std::max(result.low, operand.low), std::max(result.high, operand.high)};
    return result;
  }
  const Range form = operands[0];
  const Int atLow = apply(*condition, {form.low}).value_or(0);
  const Int atHigh = apply(*condition, {form.high}).value_or(0);
  const bool hasEdgeInside =
      condition->kind >= Kind::Equals && form.low != form.high && form.contains(condition->value);
  return hasEdgeInside || atLow != atHigh ? Range{0, 1} : Range{atLow, atLow};
}

Range Intervals::of(Term term) {
  if (term->isConstant())
    return term->range;
  if (const auto found = known.find(term); found != known.end())
    return found->second;
  Range range = term->range;
  if (!term->isLeaf()) {
    llvm::SmallVector<Range, 8> operands;
    llvm::SmallVector<Int, 8> points;
    for (const Term operand : term->operands) {
      operands.push_back(of(operand));
      if (operands.back().low == operands.back().high)
        points.push_back(operands.back().low);
    }
    const Range first = operands[0];
    const Range last = operands.back();
    if (const std::optional<Int> value =
            points.size() == operands.size() ? apply(*term, points) : std::nullopt)
      range = {*value, *value};
    else if (term->isCondition())
      range = ofCondition(term, operands);
    else if (term->kind == Kind::Choice && first.low == first.high)
      range = operands[first.low != 0 ? 1 : 2];
    else if (term->kind == Kind::Remainder && last.low == last.high && last.low > 0 &&
             first.low >= 0 && first.low / last.low == first.high / last.low)
      range = {first.low % last.low, first.high % last.low};
    else if (term->kind != Kind::RealMath)
      range = term->kind == Kind::Sum ? ofSum(term, rangeOf(*term, operands))
                                      : rangeOf(*term, operands);
  }
  if (const auto fact = facts.find(term); fact != facts.end())
    range = range.intersect(fact->second);
  return known[term] = range;
}

} // namespace cudalint
