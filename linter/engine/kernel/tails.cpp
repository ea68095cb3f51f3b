#include "engine/kernel/tails.h"

#include "analysis/limits.h"
#include "analysis/terms/spelling.h"

namespace cudalint {

Tail tailOf(FixedLaunch &fixed, const Rounding &rounding, unsigned axis) {
  return {{},
          fixed.scenario.valueOf(rounding.size).value_or(0),
          std::max<Int>(fixed.scenario.valueOf(rounding.divisor).value_or(1), 1),
          fixed.grid[axis]};
}

std::string dividesEvenly(Terms &terms, const Rounding &rounding) {
  const Term rest = terms.remainder(rounding.size, rounding.divisor);
  const std::string spelled = rest->isConstant() ? "" : spellTerm(rest);
  return spelled.empty() ? "" : spelled + " == 0";
}

bool isByMultiple(const Remainder &remainder, const Rounding &rounding) {
  const Term divisor = remainder.divisor;
  if (!divisor->isConstant())
    return divisor == remainder.dividend || !rounding.divisor->isConstant() ||
           !isBuiltFrom(rounding.size, divisor);
  if (!rounding.divisor->isConstant())
    return divisor->value >= lanesPerWarp;
  return rounding.divisor->value != 0 && divisor->value % rounding.divisor->value == 0;
}

bool isTailConsidered(Terms &terms, const Run &run, const Rounding &rounding, unsigned axis) {
  const Term size = rounding.size;
  const auto isMultiplied = [&](const auto &self, Term term) -> bool {
    return term->isConstant() && term->shape == Shape::Multiply &&
           llvm::any_of(term->operands, [&](Term factor) {
             return isSameValue(factor, rounding.divisor) || self(self, factor);
           });
  };
  return isMultiplied(isMultiplied, size) ||
         llvm::any_of(run.trace.remainders, [&](const Remainder &remainder) {
           const Term dividend = remainder.dividend;
           // Spare threads have run by then, but the rest of a short grid may get another launch.
           const bool isTooLate =
               rounding.isUp && remainder.launchesBefore > 0 &&
               run.trace.launches[remainder.launchesBefore - 1].order >= run.launch.order;
           return !isTooLate && isByMultiple(remainder, rounding) &&
                  (!rounding.isUp || !dividend->has(OnHost) ||
                   !mentions(run.launch.grid[axis],
                             terms.remainder(dividend, remainder.divisor))) &&
                  (isSameValue(dividend, size) || isBuiltFrom(size, dividend) ||
                   isBuiltFrom(dividend, size)) &&
                  !terms.both(remainder.when, run.launch.when)->isFalse();
         });
}

} // namespace cudalint
