#include "engine/solve/through_call.h"

#include "engine/solve/problem.h"

namespace cudalint {

std::optional<Scenario::Values>
searchThrough(Terms &terms, const OutsideCall &call, const Question &question,
              llvm::function_ref<std::optional<Scenario::Values>(const Question &)> search) {
  Substitution passed(terms);
  for (const auto &[input, value] : call.handover->inputs)
    passed.set(input, value);
  const Problem own(terms, question);
  llvm::SmallVector<Term, 16> goals{call.handover->when};
  for (const Term condition : own.conditions)
    goals.push_back(passed(condition));
  Question outer{.trace = call.trace,
                 .order = call.handover->order,
                 .growing = question.growing ? passed(question.growing) : nullptr,
                 .beyond = question.beyond};
  for (const Term variable : own.variables) {
    outer.subjects.push_back(passed(variable));
    if (const auto *preferred = question.preferred.find(variable);
        preferred != question.preferred.end() && unwrapped(passed(variable))->isVariable())
      outer.preferred[unwrapped(passed(variable))] = preferred->second;
  }
  outer.goal = terms.all(goals);
  std::optional<Scenario::Values> found = outer.goal->isFalse() ? std::nullopt : search(outer);
  if (!found)
    return std::nullopt;
  // A caller that multiplies its own size starts far past the limit, and a witness belongs near it.
  if (const Int near = outer.beyond + (outer.beyond / 4);
      outer.growing && Scenario(terms, *found).valueOf(outer.growing) > near) {
    const Term size = std::exchange(outer.growing, nullptr);
    outer.goal = terms.all({outer.goal, terms.compare(Kind::AtLeast, size, outer.beyond + 1),
                            terms.compare(Kind::AtMost, size, near)});
    if (std::optional<Scenario::Values> nearer = search(outer))
      found = std::move(nearer);
  }
  Scenario scenario(terms, std::move(*found));
  Scenario::Values values;
  for (const Term variable : own.variables) {
    const Term value = scenario(passed(variable));
    if (!value->isConstant() && value->kind != Kind::Real)
      return std::nullopt;
    values[variable] = value->value;
  }
  return values;
}

} // namespace cudalint
