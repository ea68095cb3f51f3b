#include "engine/solve/solver.h"

#include "engine/solve/intervals.h"
#include "engine/solve/z3_solver.h"

namespace cudalint {
namespace {

using Result = Answer::Result;

/// Blocks before threads before iterations, and z before x, so that the least values are the first
/// thread.
auto rank(Term variable) {
  const int role = variable->role == Role::Block ? 0 : variable->role == Role::Thread ? 1 : 2;
  return std::tuple(role, -variable->value, variable->id);
}

/// Z3's limit counts steps that stay cheap only while the arithmetic is linear.
bool isLinear(Term goal) {
  bool result = true;
  forEachSubterm(goal, OnCoordinates, [&](Term part) {
    const bool divides = part->kind == Kind::Quotient || part->kind == Kind::Remainder;
    result &= part->kind != Kind::Product && !(divides && !(*part)[1]->isConstant());
  });
  return result;
}

class Bisection {
public:
  Bisection(Term goal, llvm::ArrayRef<Term> variables, unsigned boxes)
      : goal(goal), variables(variables), boxesLeft(boxes) {}

  Result search(llvm::SmallVector<Range, 8> box, Answer &answer) {
    if (boxesLeft == 0)
      return Result::Unknown;
    --boxesLeft;
    Intervals intervals;
    for (const auto [variable, range] : llvm::zip(variables, box))
      intervals.restrict(variable, range);
    if (!intervals.assume(goal))
      return Result::Impossible;
    for (const auto [variable, range] : llvm::zip(variables, box)) {
      range = intervals.of(variable);
      answer.values[variable] = range.low;
    }
    if (answer.valueOf(goal) == 1)
      return Result::Found;
    Range *open = llvm::find_if(box, [](Range range) { return range.low < range.high; });
    if (open == box.end())
      return Result::Impossible;
    const Range whole = *open;
    open->high = whole.low + ((whole.high - whole.low) / 2);
    if (const Result lower = search(box, answer); lower != Result::Impossible)
      return lower;
    *open = {open->high + 1, whole.high};
    return search(std::move(box), answer);
  }

private:
  Term goal;
  llvm::ArrayRef<Term> variables;
  unsigned boxesLeft;
};

Term mapDataTests(Terms &terms, Term condition, llvm::function_ref<bool(Term)> outcome,
                  unsigned depth = 0) {
  constexpr unsigned deepest = 8;
  if (!condition->has(OnData))
    return condition;
  if ((condition->kind != Kind::And && condition->kind != Kind::Or) || depth == deepest)
    return terms.truth(outcome(condition));
  llvm::SmallVector<Term, 8> parts;
  for (const Term part : condition->operands)
    parts.push_back(mapDataTests(terms, part, outcome, depth + 1));
  return condition->kind == Kind::And ? terms.all(parts) : terms.any(parts);
}

} // namespace

std::optional<Int> Answer::valueOf(Term term) const {
  return evaluate(term, [&](Term leaf) -> std::optional<Int> {
    if (const auto *found = values.find(leaf); found != values.end())
      return found->second;
    return leaf->kind == Kind::Symbol && leaf->has(OnCoordinates) ? std::optional(leaf->range.low)
                                                                  : std::nullopt;
  });
}

Solver::Solver() = default;
Solver::~Solver() = default;

Answer Solver::solve(Term goal, Place kernel) {
  if (const auto known = answers.find(goal); known != answers.end())
    return known->second;
  Answer answer;
  llvm::SmallVector<Term, 8> variables;
  collectVariables(goal, OnCoordinates, variables);
  llvm::sort(variables, [](Term left, Term right) { return rank(left) < rank(right); });
  if (goal->has(OnData | OnHost | OnPlaceholder)) {
    answer.result = goal->has(OnHost | OnPlaceholder) || Intervals().assume(goal)
                        ? Result::Unknown
                        : Result::Impossible;
    return answers[goal] = answer;
  }
  llvm::SmallVector<Range, 8> box;
  for (const Term variable : variables)
    box.push_back(variable->range);
  auto &[searchesInVain, z3Credit] = credits[kernel];
  // A kernel that has had many hopeless questions will have more.
  answer.result = Bisection(goal, variables, searchesInVain < 25 ? 200 : 40).search(box, answer);
  searchesInVain += answer.result == Result::Unknown ? 1 : 0;
  if (answer.result == Result::Unknown && z3Credit > 0 && isLinear(goal)) {
    if (!z3)
      z3 = std::make_unique<Z3Solver>();
    answer = z3->solve(goal, variables);
    z3Credit -= answer.result == Result::Unknown ? 14 : 1;
    if (answer && answer.valueOf(goal) != 1)
      answer.result = Result::Unknown;
  }
  return answers[goal] = answer;
}

Term withDataTests(Terms &terms, Term condition, bool outcome) {
  return mapDataTests(terms, condition, [&](Term) { return outcome; });
}

Term asEvidence(Terms &terms, Term condition) {
  return mapDataTests(terms, condition,
                      [](Term test) { return !test->has(OnCoordinates | OnExchange); });
}

} // namespace cudalint
