#include "repro/situation.h"

#include "engine/solve/fixed_launch.h"
#include "engine/solve/starting_values.h"

namespace cudalint {
namespace {

const Event *eventAt(const Trace &trace, Place place) {
  const Event *found = nullptr;
  const auto search = [&](const auto &events) {
    for (const Event &event : events)
      if (!found && event.place == place)
        found = &event;
  };
  search(trace.transfers);
  search(trace.uses);
  search(trace.releases);
  search(trace.allocations);
  return found;
}

const NarrowIndex *indexAt(const Launch *launch, Place place) {
  if (launch && launch->run)
    for (const NarrowIndex &index : launch->run->narrowIndexes)
      if (index.place == place)
        return &index;
  return nullptr;
}

/// A macro may take several pointers at one place, and the missing check names the tensor.
TrustedTensor tensorIn(const Trace &trace, const Evidence &evidence) {
  const llvm::StringRef check = evidence.fails.needs;
  for (const TensorUse &use : trace.tensorUses)
    if (use.kind == TensorUse::Kind::Pointer && use.place == evidence.place && use.buffer)
      for (const bool isAlignment : {false, true})
        if (check.starts_with((isAlignment ? "uintptr_t(" : "") + use.buffer->name + "."))
          return {&use, isAlignment};
  return {};
}

} // namespace

Situation::Situation(Terms &terms, const Trace &trace, llvm::StringRef rule,
                     const Evidence &evidence)
    : terms(terms), trace(trace), evidence(evidence), launch(evidence.site.launch) {
  if (rule == "index-overflow")
    wrappingIndex = indexAt(launch, evidence.place);
  if (rule == "tensor-layout")
    trusted = tensorIn(trace, evidence);
  for (const auto &[variable, value] : evidence.fails.values) {
    values[variable] = value;
    if (!launch || variable->role == Role::ArgumentCount || variable->role == Role::HostCounter)
      pinned.insert(variable);
  }
  pinned.insert_range(evidence.fails.inputs);
  if (launch) {
    llvm::SmallVector<Term, 8> subjects{launch->sharedBytes};
    llvm::append_range(subjects, llvm::concat<const Term>(launch->grid, launch->block));
    if (launch->run)
      llvm::append_range(subjects, questionFor(terms, trace, *launch).subjects);
    for (const Term subject : subjects)
      pinned.insert_range(terms.hostVariables(subject));
  }
  if (const Event *event = launch ? launch : eventAt(trace, evidence.site.place)) {
    conditions.push_back(event->when);
    for (const Fact &fact : trace.facts)
      if (fact.order < event->order)
        conditions.push_back(fact.holds);
  }
  for (const auto &[value, cell] : trace.sources.cells)
    if (cell.offset->isConstant() && !value->has(OnData))
      cells[cell.object].try_emplace(cell.offset->value, value);
}

/// The least that makes a loop run and a buffer exist, and a tensor of one element has any layout.
Int Situation::ordinaryValue(Term variable) const {
  constexpr Int longestVector = 16;
  if (variable->isRealVariable())
    return realBits(1);
  if (variable->role == Role::HostCounter || variable->range.high == 1)
    return 0;
  const Int least = trusted.use && variable->range.high >= INT16_MAX ? longestVector : 1;
  return std::max<Int>(least, variable->kind == Kind::Symbol ? variable->range.low : 1);
}

bool Situation::complete(llvm::ArrayRef<Term> more, llvm::ArrayRef<Term> loose) {
  Scenario::Values kept;
  for (const auto &[variable, value] : values)
    if (isPinned(variable) && !llvm::is_contained(loose, variable))
      kept[variable] = value;
  const Term goal = Scenario(terms, kept)(terms.both(terms.all(conditions), terms.all(more)));
  // Small values keep a run short. Failing that, the witness's own have got this far before.
  for (const bool staysSmall : {true, false}) {
    Question question{&trace, 0, goal};
    for (const Term variable : terms.hostVariables(goal))
      question.preferred[variable] =
          hasValue(variable) && !(staysSmall && isSize(variable) && !variable->has(OnHavoc) &&
                                  !isPinned(variable) && !preferred.contains(variable))
              ? values.lookup(variable)
              : ordinaryValue(variable);
    if (const std::optional<Scenario> found = Scenarios(terms).find(question, Sample::Round)) {
      for (const auto &[variable, value] : found->values())
        set(variable, value);
      return true;
    }
  }
  return false;
}

void Situation::prefer(Term variable, Int value) {
  set(variable, value);
  preferred.insert(variable);
}

void Situation::set(Term variable, Int value) {
  values[variable] = value;
  scenario.reset();
}

Term Situation::fixed(Term term) {
  for (const Term variable : terms.hostVariables(term))
    if (!hasValue(variable))
      set(variable, ordinaryValue(variable));
  if (!scenario)
    scenario.emplace(terms, values);
  return (*scenario)(term);
}

bool Situation::isConstrained(Term variable) const {
  return llvm::any_of(conditions, [&](Term condition) {
    return llvm::is_contained(terms.hostVariables(condition), variable);
  });
}

llvm::ArrayRef<Term> Situation::arguments() const {
  if (trace.entry->isKernel && !trace.launches.empty())
    return trace.launches.front().arguments;
  return trace.sources.arguments;
}

const std::map<Int, Term> &Situation::cellsOf(const Object *object) const {
  static const std::map<Int, Term> none;
  const auto found = cells.find(object);
  return found == cells.end() ? none : found->second;
}

std::vector<const Step *> Situation::faultySteps() const {
  const Object *memory = trusted.use ? trusted.use->buffer : nullptr;
  if (wrappingIndex)
    memory = wrappingIndex->object;
  std::vector<const Step *> steps;
  if (launch && launch->run)
    for (const Step &step : launch->run->steps)
      if (memory ? step.isAccess() && step.object == memory : step.place == evidence.place)
        steps.push_back(&step);
  return steps;
}

} // namespace cudalint
