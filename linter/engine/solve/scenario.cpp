#include "engine/solve/scenario.h"

#include "engine/solve/search.h"
#include "engine/solve/through_call.h"

#include <llvm/ADT/SmallSet.h>
#include <llvm/ADT/SmallVectorExtras.h>

namespace cudalint {

Scenario::Scenario(Terms &terms, Values values)
    : chosen(std::move(values)), fix(terms), fixSource(terms) {
  fix.numberAddresses();
  for (const auto &[variable, value] : chosen) {
    fix.set(variable,
            variable->isRealVariable() ? terms.real(realValue(value)) : terms.number(value));
    if (variable->role == Role::ArgumentCount || variable->role == Role::HostCounter)
      fixSource.set(variable, terms.number(value));
  }
}

Variables Scenario::inputsOf(llvm::ArrayRef<Term> parts) {
  Variables variables;
  for (const Term part : parts)
    if (part)
      collectVariables(fixSource(part), OnHost, variables);
  return variables;
}

std::optional<Scenario> Scenarios::find(const Question &question, Sample sample) {
  SearchHistory &history = histories[question.trace];
  history.ranOut = false;
  if (question.goal->isFalse())
    return std::nullopt;
  const int64_t before = history.work;
  const auto search = [&](const Question &asked) {
    return searchValues(terms, asked, sample, history);
  };
  std::optional<Scenario::Values> values =
      through.handover ? searchThrough(terms, through, question, search) : search(question);
  total += history.work - before;
  if (history.ranOut)
    shortfall = Reason::SearchBudget;
  return values ? std::optional<Scenario>(std::in_place, terms, std::move(*values)) : std::nullopt;
}

std::optional<Scenario> Scenarios::canHappen(const Trace &trace, unsigned order, Term when) {
  const Question question{&trace, order, when};
  std::optional<Scenario> scenario = find(question, Sample::Source);
  return scenario ? std::move(scenario) : find(question, Sample::Round);
}

Verdict Scenarios::whyNotFound(const Trace &trace, Place place) {
  if (histories[&trace].ranOut)
    return Unknown{Reason::SearchBudget, place};
  return tried;
}

llvm::SmallVector<Sample, 5> samplesFor(Terms &terms, const Question &question) {
  llvm::SmallSet<Role, 4> roles;
  for (const Term subject : question.subjects)
    for (const Term variable : subject ? terms.hostVariables(subject) : llvm::ArrayRef<Term>())
      roles.insert(variable->role);
  if (roles.empty())
    return {Sample::Source};
  if (roles.contains(Role::HostCounter) && roles.contains(Role::ArgumentCount))
    return {Sample::Source, Sample::SourceAtEnd, Sample::Awkward, Sample::Reversed, Sample::Round};
  return {Sample::Source, Sample::Awkward, Sample::Reversed, Sample::Round};
}

size_t degreeOf(Term value, llvm::ArrayRef<Term> constants) {
  llvm::DenseMap<Term, size_t> known;
  const auto degree = [&](const auto &self, Term term) -> size_t {
    if (!term->has(OnHost) || term->isCondition() || term->isVariable())
      return term->isVariable() && term->has(OnHost) && !llvm::is_contained(constants, term);
    if (const auto found = known.find(term); found != known.end())
      return found->second;
    const auto parts =
        llvm::map_to_vector(term->operands, [&](Term part) { return self(self, part); });
    return known[term] = term->kind == Kind::Product     ? llvm::sum_of(parts, size_t{0})
                         : term->kind == Kind::Quotient  ? parts[0] - std::min(parts[0], parts[1])
                         : term->kind == Kind::Remainder ? parts[1]
                         : term->kind == Kind::Min       ? *llvm::min_element(parts)
                                                         : *llvm::max_element(parts);
  };
  return degree(degree, value);
}

bool isSubset(llvm::ArrayRef<Term> part, llvm::ArrayRef<Term> whole) {
  return llvm::all_of(part, [&](Term variable) { return llvm::is_contained(whole, variable); });
}

bool anyHas(llvm::ArrayRef<Term> variables, unsigned traits) {
  return llvm::any_of(variables, [&](Term variable) { return variable->has(traits); });
}

} // namespace cudalint
