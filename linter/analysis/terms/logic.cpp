// Conditions hold no negations: a comparison is a linear form against a number, and its opposite is
// another comparison of the same form. That makes most implications a look at two numbers.
#include "analysis/terms/terms.h"
#include "analysis/trace/object.h"

namespace cudalint {
namespace {

/// Conditions nested deeper than this are kept as they are: simplifying would cost too much.
constexpr unsigned deepestSimplified = 24;

bool holds(Kind kind, Int value, Int bound) {
  return apply({.kind = kind, .value = bound}, {value}) == 1;
}

std::optional<bool> decide(Kind kind, Range range, Int bound) {
  if (kind == Kind::Equals || kind == Kind::Differs) {
    if (range.contains(bound) && range.low != range.high)
      return std::nullopt;
    return range.contains(bound) == (kind == Kind::Equals);
  }
  const bool atLow = holds(kind, range.low, bound);
  return atLow == holds(kind, range.high, bound) ? std::optional(atLow) : std::nullopt;
}

/// What the comparison `known` says of `asked`, a comparison of the same linear form.
std::optional<bool> decideBy(Term known, Term asked) {
  if (known->kind == Kind::Differs)
    return known->value == asked->value && asked->kind >= Kind::Equals
               ? std::optional(asked->kind == Kind::Differs)
               : std::nullopt;
  return decide(asked->kind,
                {known->kind == Kind::AtMost ? -infinity : known->value,
                 known->kind == Kind::AtLeast ? infinity : known->value},
                asked->value);
}

bool compareSameForm(Term left, Term right) {
  return left->isComparison() && right->isComparison() && (*left)[0] == (*right)[0];
}

constexpr auto hasLowerId = [](Term left, Term right) { return left->id < right->id; };

} // namespace

/// Compares each arm where the term is a choice between constants or pointers. Null otherwise.
Term Terms::compareAcrossChoice(Kind kind, Term term, Int bound) {
  if (term->depth > deepestSimplified)
    return nullptr;
  const llvm::ArrayRef<Term> parts = summandsOf(term);
  for (const Term part : parts) {
    if (part->kind != Kind::Choice)
      continue;
    const bool hasConstantArm = (*part)[1]->isConstant() || (*part)[2]->isConstant();
    if (!(parts.size() == 1 && hasConstantArm) &&
        !(parts.size() <= 2 && part->has(OnAddress) && part->depth < 12))
      continue;
    const Int factor = coefficientOf(term, part);
    const auto arm = [&](size_t index) {
      return compare(kind, linear({term, part, (*part)[index]}, {1, -factor, factor}, 0), bound);
    };
    const Term then = arm(1);
    return choice((*part)[0], then, arm(2));
  }
  return nullptr;
}

/// Whether a difference of pointers is zero, where it holds nothing but addresses. Null otherwise.
Term Terms::comparePointers(Kind kind, Term term) {
  const llvm::ArrayRef<Term> parts = summandsOf(term);
  llvm::SmallVector<Term, 2> addresses;
  bool mayBeEqual = false;
  for (const Term part : parts) {
    if (part->kind != Kind::Address && part->kind != Kind::Code) {
      if (part->has(OnAddress | OnData | OnPlaceholder))
        return nullptr;
    } else if (!part->object || part->object->space != Space::Null) {
      addresses.push_back(part);
      mayBeEqual |=
          part->object && (part->object->isOutside || part->object->space == Space::Unset);
    }
  }
  if (addresses.empty())
    return parts.size() == 1 ? truth(kind == Kind::Equals) : nullptr;
  if (!mayBeEqual)
    return truth(kind == Kind::Differs);
  return compare(kind, opaque(Role::Havoc, 0, addresses, nullptr), 0);
}

Term Terms::compare(Kind kind, Term term, Int bound) {
  if (term->isConstant())
    return truth(holds(kind, term->value, bound));
  if (term->isCondition())
    return choice(term, truth(holds(kind, 1, bound)), truth(holds(kind, 0, bound)));
  if (!term->has(Nominal))
    if (const std::optional<bool> settled = decide(kind, term->range, bound))
      return truth(*settled);
  if (const Term spread = compareAcrossChoice(kind, term, bound))
    return spread;
  if (term->has(OnAddress) && kind >= Kind::Equals && bound == 0)
    if (const Term settled = comparePointers(kind, term))
      return settled;
  if (term->kind != Kind::Sum)
    return intern({.kind = kind, .value = bound, .operands = {term}});

  // The form has no constant, no common factor, and a positive first coefficient.
  Int factor = 0;
  for (const Int coefficient : term->coefficients)
    factor = greatestCommonDivisor(factor, coefficient);
  bound -= term->value;
  if (term->coefficients[0] < 0) {
    factor = -factor;
    if (kind < Kind::Equals)
      kind = kind == Kind::AtMost ? Kind::AtLeast : Kind::AtMost;
  }
  if (kind >= Kind::Equals && bound % factor != 0)
    return truth(kind == Kind::Differs);
  bound = kind == Kind::AtLeast ? -floorQuotient(-bound, factor) : floorQuotient(bound, factor);
  llvm::SmallVector<Int, 8> factors;
  for (const Int coefficient : term->coefficients)
    factors.push_back(coefficient / factor);
  const Term form = linear(term->operands, factors, 0);
  return form->kind == Kind::Sum ? intern({.kind = kind, .value = bound, .operands = {form}})
                                 : compare(kind, form, bound);
}

Term Terms::negate(Term condition) {
  if (condition->isConstant())
    return truth(condition->isFalse());
  if (condition->negation)
    return condition->negation;
  TermNode node{.value = condition->value, .operands = condition->operands};
  llvm::SmallVector<Term, 8> parts;
  switch (condition->kind) {
  case Kind::AtMost:
    node.kind = Kind::AtLeast;
    ++node.value;
    break;
  case Kind::AtLeast:
    node.kind = Kind::AtMost;
    --node.value;
    break;
  case Kind::Equals:
  case Kind::Differs:
    node.kind = condition->kind == Kind::Equals ? Kind::Differs : Kind::Equals;
    break;
  case Kind::And:
  case Kind::Or:
    for (const Term part : condition->operands)
      parts.push_back(negate(part));
    llvm::sort(parts, hasLowerId);
    node.kind = condition->kind == Kind::And ? Kind::Or : Kind::And;
    node.operands = parts;
    break;
  default:
    return compare(Kind::Equals, condition, 0);
  }
  condition->negation = intern(node);
  condition->negation->negation = condition;
  return condition->negation;
}

Term Terms::given(Term condition, Term known) {
  if (condition->isConstant() || known->isTrue())
    return condition;
  if (condition == known || known->isFalse())
    return trueTerm;
  if (condition->isCondition() && (condition->forms & known->forms) == 0)
    return condition;
  const llvm::ArrayRef<Term> facts = conjuncts(known);
  const auto isKnown = [&](Term part) {
    return part && std::ranges::binary_search(facts, part, hasLowerId);
  };
  if (isKnown(condition) || isKnown(condition->negation))
    return truth(isKnown(condition));
  if (condition->isComparison()) {
    work += static_cast<int64_t>(facts.size() / 4);
    for (const Term fact : facts)
      if (fact->forms == condition->forms && compareSameForm(fact, condition))
        if (const std::optional<bool> settled = decideBy(fact, condition))
          return truth(*settled);
    return condition;
  }
  if (condition->kind == Kind::And && std::ranges::includes(facts, condition->operands, hasLowerId))
    return trueTerm;
  if (!condition->isCondition() ||
      (condition->kind == Kind::Or && condition->depth > deepestSimplified))
    return condition;
  Rest &recent = rests[((size_t{condition->id} * 2'654'435'761) + known->id) % rests.size()];
  if (recent.condition == condition && recent.known == known)
    return recent.rest;
  Term rest = partsGiven(condition, known);
  if (isKnown(rest) || isKnown(rest->negation))
    rest = truth(isKnown(rest));
  recent = {condition, known, rest};
  return rest;
}

Term Terms::partsGiven(Term condition, Term known) {
  const bool isAnd = condition->kind == Kind::And;
  work += static_cast<int64_t>(condition->operands.size());
  llvm::SmallVector<Term, 8> parts;
  for (const Term part : condition->operands) {
    const Term rest = given(part, known);
    if (rest->is(isAnd ? 0 : 1))
      return rest;
    if (!rest->isConstant())
      parts.push_back(rest);
  }
  if (llvm::ArrayRef(parts) == condition->operands)
    return condition;
  return isAnd ? all(parts) : any(parts);
}

Term Terms::all(llvm::ArrayRef<Term> conditions) {
  if (conditions.size() == 2 &&
      (conditions[0]->isTrue() || conditions[1]->isTrue() || conditions[0] == conditions[1]))
    return conditions[conditions[0]->isTrue() ? 1 : 0];
  llvm::SmallVector<Term, 16> parts;
  for (const Term &condition : conditions) {
    if (condition->isFalse())
      return falseTerm;
    // The parts of one condition are already consistent with each other.
    const size_t earlier = parts.size();
    for (const Term part : conjuncts(condition)) {
      bool isNeeded = true;
      work += static_cast<int64_t>(earlier / 4);
      for (Term &other : llvm::MutableArrayRef(parts).take_front(earlier)) {
        if (other && other == part->negation)
          return falseTerm;
        isNeeded &= other != part;
        if (!other || other == part || other->forms != part->forms || !compareSameForm(other, part))
          continue;
        const std::optional<bool> settled = decideBy(other, part);
        if (settled == false)
          return falseTerm;
        if (settled)
          isNeeded = false;
        else if (decideBy(part, other) == true)
          other = nullptr;
      }
      if (isNeeded)
        parts.push_back(part);
    }
  }
  llvm::erase(parts, nullptr);
  if (parts.size() <= 1)
    return parts.empty() ? trueTerm : parts[0];
  llvm::sort(parts, hasLowerId);

  // An alternative that the other parts settle gives way to what is left of it.
  llvm::SmallVector<Term, 16> atoms(
      llvm::make_filter_range(parts, [](Term part) { return part->kind != Kind::Or; }));
  if (!atoms.empty() && atoms.size() < parts.size()) {
    const Term known =
        atoms.size() == 1 ? atoms[0] : intern({.kind = Kind::And, .operands = atoms});
    bool isChanged = false;
    for (Term &part : parts)
      if (const Term rest = part->kind == Kind::Or ? given(part, known) : part; rest != part) {
        part = rest;
        isChanged = true;
      }
    if (isChanged)
      return all(parts);
  }
  return intern({.kind = Kind::And, .operands = parts});
}

Term Terms::any(llvm::ArrayRef<Term> conditions) {
  llvm::SmallVector<Term, 8> parts(
      llvm::make_filter_range(conditions, [](Term part) { return !part->isFalse(); }));
  if (parts.size() <= 1)
    return parts.empty() ? falseTerm : parts[0];
  // Paths that meet again share how they came to part. That stays outside the alternative.
  llvm::SmallVector<Term, 8> common(conjuncts(parts[0]));
  for (const Term &part : llvm::drop_begin(parts))
    llvm::erase_if(common,
                   [&](Term shared) { return !llvm::is_contained(conjuncts(part), shared); });
  for (Term &part : parts) {
    llvm::SmallVector<Term, 8> own(llvm::make_filter_range(
        conjuncts(part), [&](Term inner) { return !llvm::is_contained(common, inner); }));
    part = negate(common.empty() ? part : all(own));
  }
  common.push_back(negate(all(parts)));
  return common.size() == 1 ? common[0] : all(common);
}

Term Terms::choice(Term condition, Term then, Term otherwise) {
  if (condition->isConstant())
    return condition->isTrue() ? then : otherwise;
  if (then == otherwise)
    return then;
  if (!then->has(OnStatus) && !otherwise->has(OnStatus)) {
    if (plain(then) == plain(otherwise))
      return then;
    const auto isTruth = [](Term term) {
      return term->isCondition() || term->isTrue() || term->isFalse();
    };
    if (isTruth(then) && isTruth(otherwise))
      return either(both(condition, plain(then)), both(negate(condition), plain(otherwise)));
  }
  if (condition->isInequality() && !then->has(OnAddress) && then->kind != Kind::Real &&
      otherwise->kind != Kind::Real) {
    if (condition == less(then, otherwise) || condition == atMost(then, otherwise))
      return min(then, otherwise);
    if (condition == less(otherwise, then) || condition == atMost(otherwise, then))
      return max(then, otherwise);
  }
  return intern({.kind = Kind::Choice, .operands = {condition, then, otherwise}});
}

} // namespace cudalint
