#include "engine/solve/z3_solver.h"

#include <z3++.h>

#include <map>

namespace cudalint {
namespace {

constexpr unsigned resourceLimit = 20'000;

class Translation {
public:
  explicit Translation(z3::context &context) : context(context) {}

  /// False after a term that integer arithmetic cannot say.
  bool isComplete = true;

  z3::expr number(Int value) { return context.int_val(toString(value).c_str()); }

  z3::expr operator()(Term term) {
    if (const auto found = known.find(term->id); found != known.end())
      return found->second;
    const z3::expr result =
        term->isCondition() ? z3::ite(condition(term), number(1), number(0)) : integer(term);
    return known.emplace(term->id, result).first->second;
  }

  z3::expr condition(Term term) {
    if (!term->isCondition())
      return (*this)(term) != 0;
    if (term->isComparison()) {
      const z3::expr form = (*this)((*term)[0]);
      const z3::expr bound = number(term->value);
      switch (term->kind) {
      case Kind::AtMost:
        return form <= bound;
      case Kind::AtLeast:
        return form >= bound;
      case Kind::Equals:
        return form == bound;
      default:
        return form != bound;
      }
    }
    z3::expr_vector parts(context);
    for (const Term part : term->operands)
      parts.push_back(condition(part));
    return term->kind == Kind::And ? z3::mk_and(parts) : z3::mk_or(parts);
  }

private:
  /// Z3 divides towards minus infinity where the divisor is positive; C, towards zero.
  z3::expr quotient(Term term) {
    const z3::expr dividend = (*this)((*term)[0]);
    const z3::expr divisor = (*this)((*term)[1]);
    return (*term)[0]->range.low >= 0
               ? dividend / divisor
               : z3::ite(dividend >= 0, dividend / divisor, -(-dividend / divisor));
  }

  /// One case for each value of a shift's count.
  z3::expr shifted(Term count, llvm::function_ref<z3::expr(const z3::expr &)> withFactor) {
    const Int most = std::clamp<Int>(count->range.high, 0, 64);
    z3::expr result = withFactor(number(powerOfTwo(most)));
    for (Int bits = most - 1; bits >= std::max<Int>(count->range.low, 0); --bits)
      result =
          z3::ite((*this)(count) <= number(bits), withFactor(number(powerOfTwo(bits))), result);
    return result;
  }

  z3::expr bitwise(Term term) {
    const bool isMaskFirst = (*term)[0]->isConstant();
    const Term mask = (*term)[isMaskFirst ? 0 : 1];
    const z3::expr value = (*this)((*term)[isMaskFirst ? 1 : 0]);
    isComplete &= mask->isConstant() && mask->value >= 0;
    z3::expr common = number(0);
    for (Int bit = 1; isComplete && bit <= mask->value; bit *= 2)
      if ((mask->value & bit) != 0)
        common = common + z3::mod(value / number(bit), 2) * number(bit);
    if (term->kind == Kind::BitAnd)
      return common;
    return value + number(mask->value) - common * (term->kind == Kind::BitOr ? 1 : 2);
  }

  z3::expr integer(Term term) {
    const auto operand = [&](size_t index) { return (*this)((*term)[index]); };
    switch (term->kind) {
    case Kind::Constant:
      return number(term->value);
    case Kind::Symbol:
      return context.constant(context.int_symbol(static_cast<int>(term->id)), context.int_sort());
    case Kind::Sum: {
      z3::expr total = number(term->value);
      for (const auto [index, coefficient] : llvm::enumerate(term->coefficients))
        total = total + number(coefficient) * operand(index);
      return total;
    }
    case Kind::Product:
      return operand(0) * operand(1);
    case Kind::Quotient:
      return quotient(term);
    case Kind::Remainder:
      return operand(0) - operand(1) * quotient(term);
    case Kind::ShiftRight:
      return shifted((*term)[1], [&](const z3::expr &factor) { return operand(0) / factor; });
    case Kind::PowerOfTwo:
      return shifted((*term)[0], [](const z3::expr &factor) { return factor; });
    case Kind::BitAnd:
    case Kind::BitOr:
    case Kind::BitXor:
      return bitwise(term);
    case Kind::Min:
      return z3::ite(operand(0) < operand(1), operand(0), operand(1));
    case Kind::Max:
      return z3::ite(operand(0) < operand(1), operand(1), operand(0));
    case Kind::Wrap: {
      const Range range = term->wrapRange();
      return z3::mod(operand(0) - number(range.low), number(range.high - range.low + 1)) +
             number(range.low);
    }
    case Kind::Choice:
      return z3::ite(condition((*term)[0]), operand(1), operand(2));
    default:
      isComplete = false;
      return number(0);
    }
  }

  z3::context &context;
  std::map<unsigned, z3::expr> known;
};

} // namespace

Z3Solver::Z3Solver() = default;
Z3Solver::~Z3Solver() = default;

Answer Z3Solver::solve(Term goal, llvm::ArrayRef<Term> variables) {
  Answer answer;

  if (!context)
    context = std::make_unique<z3::context>();
  try {
    Translation translate(*context);
    z3::solver solver(*context, z3::solver::simple());
    z3::params limits(*context);
    limits.set("rlimit", resourceLimit);
    solver.set(limits);
    solver.add(translate.condition(goal));
    for (const Term variable : variables)
      solver.add(translate(variable) >= translate.number(variable->range.low) &&
                 translate(variable) <= translate.number(variable->range.high));
    const z3::check_result result = translate.isComplete ? solver.check() : z3::unknown;
    if (result == z3::unknown)
      return answer;
    answer.result = result == z3::sat ? Answer::Result::Found : Answer::Result::Impossible;
    if (result == z3::sat)
      for (const Term variable : variables)
        answer.values[variable] =
            solver.get_model().eval(translate(variable), true).get_numeral_int64();
  } catch (const z3::exception &) {
    return {};
  }
  return answer;
}

} // namespace cudalint
