#include "engine/solve/problem.h"

#include "engine/solve/starting_values.h"

namespace cudalint {
namespace {

bool equatesTwoInputs(Term condition) {
  if (condition->kind != Kind::Equals || condition->value != 0)
    return false;
  const Term difference = (*condition)[0];
  return difference->kind == Kind::Sum && difference->value == 0 &&
         difference->operands.size() == 2 &&
         difference->coefficients[0] == -difference->coefficients[1] &&
         llvm::all_of(difference->operands,
                      [](Term side) { return side->role == Role::Input && isSize(side); });
}

} // namespace

Problem::Problem(Terms &terms, const Question &question) {
  llvm::SmallVector<Term, 16> asked;
  for (const Term subject : llvm::concat<const Term>(llvm::ArrayRef(question.growing),
                                                     llvm::ArrayRef(question.subjects)))
    if (subject)
      llvm::append_range(asked, terms.hostVariables(subject));
  llvm::sort(asked, [](Term left, Term right) { return left->id < right->id; });
  variables.insert_range(asked);
  subjectCount = variables.size();
  for (const Term part : conjuncts(question.goal))
    require(terms, part);
  addRelevantFacts(terms, question);
  for (const Term condition : conditions)
    pairUp(condition, question);
}

void Problem::require(Terms &terms, Term condition) {
  if (conditions.insert(condition))
    variables.insert_range(terms.hostVariables(condition));
}

void Problem::addRelevantFacts(Terms &terms, const Question &question) {
  llvm::SmallVector<Term, 16> facts;
  for (const Fact &fact : question.trace->facts)
    if (fact.order < question.order)
      llvm::append_range(facts, conjuncts(fact.holds));
  const auto isRelevant = [&](Term fact) {
    return llvm::any_of(terms.hostVariables(fact),
                        [&](Term variable) { return variables.contains(variable); });
  };
  for (size_t known = 0; std::exchange(known, variables.size()) != variables.size();)
    llvm::erase_if(facts, [&](Term fact) {
      if (!isRelevant(fact))
        return false;
      // A check in the goal's own branch is to be met, not to be dodged by leaving that branch.
      const Term rest = fact->kind == Kind::Or ? terms.given(fact, question.goal) : fact;
      variables.insert_range(terms.hostVariables(fact));
      for (const Term part : conjuncts(rest))
        require(terms, part);
      return true;
    });
}

void Problem::pairUp(Term condition, const Question &question) {
  if (!equatesTwoInputs(condition))
    return;
  const auto leaderOf = [&](Term size) { return twins.contains(size) ? twins.lookup(size) : size; };
  Term leader = leaderOf((*(*condition)[0])[0]);
  Term follower = leaderOf((*(*condition)[0])[1]);
  if (llvm::find(variables, follower) < llvm::find(variables, leader))
    std::swap(leader, follower);
  if (leader == follower || question.preferred.contains(follower) ||
      !domainOf(follower).contains(domainOf(leader)))
    return;
  for (Term &earlier : llvm::make_second_range(twins))
    if (earlier == follower)
      earlier = leader;
  twins[follower] = leader;
}

} // namespace cudalint
