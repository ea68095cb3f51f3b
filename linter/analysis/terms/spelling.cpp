#include "analysis/terms/spelling.h"

#include <llvm/ADT/STLExtras.h>

namespace cudalint {
namespace {

/// How tightly the operator around a term binds.
enum class Context : uint8_t { Whole, Factor, Divisor };

class Speller {
public:
  bool isComplete = true;

  std::string spell(Term term, Context context) {
    constexpr unsigned mostParts = 24;
    if (++parts > mostParts)
      return giveUp();
    switch (term->kind) {
    case Kind::Constant:
      return toString(term->value);
    case Kind::Symbol:
    case Kind::Opaque:
      return term->name.empty() || term->name.contains("[...]") ? giveUp() : term->name.str();
    case Kind::Wrap:
      return spell((*term)[0], context);
    case Kind::Sum:
      return sum(term, context);
    case Kind::Product:
      return binary(term, " * ", Context::Factor, context == Context::Divisor);
    case Kind::Quotient:
      return binary(term, " / ", Context::Divisor, context != Context::Whole);
    case Kind::Remainder:
      return binary(term, " % ", Context::Divisor, context != Context::Whole);
    case Kind::ShiftRight:
      return binary(term, " >> ", Context::Divisor, true);
    case Kind::PowerOfTwo:
      return "(1 << " + spell((*term)[0], Context::Divisor) + ")";
    case Kind::Min:
    case Kind::Max:
      return (term->kind == Kind::Min ? "min(" : "max(") + spell((*term)[0], Context::Whole) +
             ", " + spell((*term)[1], Context::Whole) + ")";
    default:
      return giveUp();
    }
  }

private:
  std::string giveUp() {
    isComplete = false;
    return "";
  }

  static std::string bracketed(const std::string &text, bool isNeeded) {
    return isNeeded ? "(" + text + ")" : text;
  }

  std::string binary(Term term, const char *operation, Context right, bool needsBrackets) {
    std::string text = spell((*term)[0], Context::Factor);
    for (const Term operand : term->operands.drop_front())
      text += operation + spell(operand, right);
    return bracketed(text, needsBrackets);
  }

  std::string sum(Term term, Context context) {
    std::string text;
    const auto append = [&](Int sign, const std::string &part) {
      text += (text.empty() ? (sign < 0 ? "-" : "") : sign < 0 ? " - " : " + ") + part;
    };
    for (const bool takesPositive : {true, false})
      for (const auto [operand, coefficient] : llvm::zip(term->operands, term->coefficients))
        if ((coefficient > 0) == takesPositive)
          append(coefficient,
                 magnitude(coefficient) == 1
                     ? spell(operand, takesPositive ? Context::Whole : Context::Factor)
                     : toString(magnitude(coefficient)) + " * " + spell(operand, Context::Factor));
    if (term->value != 0)
      append(term->value, toString(magnitude(term->value)));
    const bool isProduct = term->operands.size() == 1 && term->value == 0;
    return bracketed(text, context > (isProduct ? Context::Factor : Context::Whole));
  }

  unsigned parts = 0;
};

} // namespace

std::string spellTerm(Term term) {
  Speller speller;
  const std::string text = speller.spell(term, Context::Whole);
  return speller.isComplete ? text : "";
}

} // namespace cudalint
