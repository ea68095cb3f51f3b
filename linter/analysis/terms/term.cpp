#include "analysis/terms/term.h"

#include "analysis/trace/object.h"

#include <llvm/ADT/SmallPtrSet.h>
#include <llvm/ADT/StringExtras.h>

#include <array>

namespace cudalint {
namespace {

using Seen = llvm::SmallPtrSet<Term, 32>;

void visitSubterms(Term term, unsigned traits, Seen &seen, llvm::function_ref<void(Term)> visit) {
  if (!term->has(traits) || !seen.insert(term).second)
    return;
  visit(term);
  if (!term->isLeaf())
    for (const Term operand : term->operands)
      visitSubterms(operand, traits, seen, visit);
}

enum class Way : uint8_t { Any, ByValue };

bool search(Term term, Term variable, Way way, Seen &seen) {
  if (term == variable)
    return true;
  if (term->id < variable->id || term->isConstant() ||
      (term->traits & variable->traits & ~Nominal) == 0 || !seen.insert(term).second)
    return false;
  if (way == Way::ByValue && term->isLeaf())
    return false;
  return llvm::any_of(
      term->operands.drop_front(way == Way::ByValue && term->kind == Kind::Choice ? 1 : 0),
      [&](Term operand) { return search(operand, variable, way, seen); });
}

std::string print(Term term, unsigned depth) {
  static constexpr std::array operators{" + ",  " * ",  " / ",   " % ",   " >> ", "2^",   " & ",
                                        " | ",  " ^ ",  " min ", " max ", "wrap", " ?: ", " real ",
                                        " <= ", " >= ", " == ",  " != ",  " && ", " || "};
  switch (term->kind) {
  case Kind::Constant:
    return toString(term->value);
  case Kind::Real:
    return std::to_string(realValue(term->value));
  case Kind::Symbol:
  case Kind::Opaque:
    return term->name.empty() ? "?" + std::to_string(term->id) : term->name.str();
  case Kind::Address:
    return "&" + term->object->name;
  case Kind::Code:
    return term->function->name;
  default:
    break;
  }
  if (depth == 0)
    return "...";
  const std::string op =
      operators[static_cast<size_t>(term->kind) - static_cast<size_t>(Kind::Sum)];
  llvm::SmallVector<std::string> parts;
  for (const auto [index, operand] : llvm::enumerate(term->operands)) {
    const bool isScaled = term->kind == Kind::Sum && term->coefficients[index] != 1;
    parts.push_back((isScaled ? toString(term->coefficients[index]) + "*" : "") +
                    print(operand, depth - 1));
  }
  if (term->isComparison() || (term->kind == Kind::Sum && term->value != 0))
    parts.push_back(toString(term->value));
  const bool isPrefix = parts.size() == 1 && term->kind != Kind::Sum;
  return (isPrefix ? op : "") + "(" + llvm::join(parts, op) + ")";
}

} // namespace

void forEachSubterm(Term term, unsigned traits, llvm::function_ref<void(Term)> visit) {
  if (!term->has(traits))
    return;
  Seen seen;
  visitSubterms(term, traits, seen, visit);
}

void collectVariables(Term term, unsigned traits, llvm::SmallVectorImpl<Term> &variables) {
  forEachSubterm(term, traits, [&](Term part) {
    // A kernel's opaque value is no variable of the host's, though its operands may be.
    const bool isBorrowed = part->role == Role::Data && (traits & OnData) == 0;
    if (part->isVariable() && !isBorrowed && !llvm::is_contained(variables, part))
      variables.push_back(part);
  });
}

bool mentions(Term term, Term variable) {
  Seen seen;
  return search(term, variable, Way::Any, seen);
}

bool isComputedFrom(Term value, Term variable) {
  Seen seen;
  return search(value, variable, Way::ByValue, seen);
}

Int coefficientOf(Term term, Term part) {
  if (term->kind != Kind::Sum)
    return term == part ? 1 : 0;
  const auto *found = llvm::find(term->operands, part);
  return found == term->operands.end() ? 0 : term->coefficients[found - term->operands.begin()];
}

std::string toString(Term term) { return term ? print(term, 7) : "unknown"; }

} // namespace cudalint
