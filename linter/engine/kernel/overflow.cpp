// Whether a 32-bit index wraps: with the source's values, or with large inputs where the code shows
// that it expects them.
#include "analysis/limits.h"
#include "engine/engine.h"
#include "engine/witnesses.h"

namespace cudalint {
namespace {

/// Stands for an index that is loaded from data, such as a token's or a cache block's.
constexpr Int largeLoadedIndex = 100'000;

Int limitOf(const NarrowIndex &index) { return Range::ofType(32, index.type->isSigned).high; }

bool isWide(Term variable) {
  return variable->type && variable->type->isInteger() && variable->type->size == 8 &&
         variable->role != Role::Overwritten;
}

/// Whether a block's index or a loaded one is a factor of it, rather than something to choose by.
bool growsWithPlace(Term value) {
  if (value->isVariable())
    return value->role == Role::Block || value->role == Role::Data;
  return value->has(OnBlock | OnData) && value->kind != Kind::Remainder &&
         llvm::any_of(value->operands.drop_front(value->kind == Kind::Choice ? 1 : 0),
                      growsWithPlace);
}

std::optional<Decision<Overflow>> withSourceValues(Engine &engine, FixedLaunch &fixed,
                                                   const NarrowIndex &index) {
  Terms &terms = engine.terms;
  const Term value = fixed(index.value);
  if (value->has(OnData) || value->range.high <= limitOf(index))
    return std::nullopt;
  llvm::SmallVector<Term, 8> parts{index.value, index.when};
  for (unsigned axis = 0; axis < 3; ++axis)
    if (index.value->has(onBlockAxis(axis)))
      parts.push_back(fixed.launch->grid[axis]);
  if (!fixed.scenario.inputsOf(parts).empty())
    return std::nullopt;
  const Answer answer = engine.solve(
      *fixed.launch, terms.both(asEvidence(terms, fixed(index.when)),
                                terms.compare(Kind::AtLeast, value, limitOf(index) + 1)));
  if (!answer)
    return std::nullopt;
  return Decision<Overflow>{failing(fixed, {}, {fixed.threadIn(answer)}),
                            {&index, answer.valueOf(value).value_or(0)}};
}

/// The wide variables that the host holds to about the limit of a 32-bit index before the launch.
Variables cappedSizes(const Trace &trace, const Launch &launch) {
  Variables capped;
  const auto addCaps = [&](Term condition) {
    for (const Term part : conjuncts(condition))
      for (const Term way : alternativesOf(part))
        if (way->kind == Kind::AtMost && (*way)[0]->isVariable() &&
            Range{powerOfTwo(30), powerOfTwo(32)}.contains(way->value))
          capped.push_back((*way)[0]);
  };
  addCaps(launch.when);
  for (const Fact &fact : trace.facts)
    if (fact.order < launch.order)
      addCaps(fact.holds);
  return capped;
}

/// Searches for large inputs, with the first thread of the last block.
class LargeInputs {
public:
  LargeInputs(Engine &engine, const Trace &trace, const Launch &launch)
      : engine(engine), terms(engine.terms), trace(trace), launch(launch),
        launched(questionFor(terms, trace, launch, Buffers::AnySize)) {
    // A size that the host passes as an `int` would overflow there first, so it is not that large.
    for (const auto [parameter, argument] :
         llvm::zip(launch.kernel->parameters, launch.arguments)) {
      if (!parameter->type->isInteger() || parameter->type->isEnum || !argument->has(OnHost))
        continue;
      if (parameter->type->size == 8)
        collectVariables(argument, OnHost, takenWide);
      else
        launched.goal = terms.both(
            launched.goal, terms.compare(Kind::AtMost, unwrapped(argument),
                                         Range::ofType(32, parameter->type->isSigned).high));
    }
  }

  Decision<Overflow> find(const NarrowIndex &index) {
    constexpr unsigned mostSearches = 12;
    Substitution last = atLastBlock(index);
    const Term value = last(index.value);
    Variables inputs;
    collectVariables(value, OnHost, inputs);
    if (value->has(OnData) || anyHas(inputs, OnCarried) || !expectsLargeSizes(index, inputs))
      return {tried};
    if (++searches > mostSearches)
      return {Unknown{Reason::SearchBudget, index.place}};
    // Sizes grow. A narrow value of unknown meaning, such as a count of blocks, stays ordinary.
    llvm::SmallVector<Term, 8> goals{launched.goal, last(withDataTests(terms, index.when, true))};
    for (const Term variable : terms.hostVariables(terms.both(goals[0], terms.isNonZero(value))))
      if (variable->has(OnHavoc) && !isWide(variable) && variable->range.high == UINT16_MAX)
        goals.push_back(terms.compare(Kind::AtMost, variable, UINT16_MAX));
    const auto reaching = [&](Int least) {
      Question question = launched;
      question.goal = terms.both(terms.all(goals), terms.compare(Kind::AtLeast, value, least));
      return engine.scenarios.find(question, Sample::Round);
    };
    // What wraps only within a block's length of the limit takes no ordinary size.
    std::optional<Scenario> scenario = reaching(limitOf(index) + (limitOf(index) / 2));
    if (!scenario)
      return {engine.scenarios.whyNotFound(trace, index.place)};
    if (std::optional<Scenario> first = reaching(limitOf(index) + 1))
      scenario = std::move(first);
    const Int reached = scenario->valueOf(value).value_or(0);
    // Loaded data that led beyond the whole buffer would be a fault long before it wrapped.
    if (const std::optional<Int> size =
            index.object ? scenario->valueOf(index.object->size) : std::nullopt;
        size && *size < reached && index.value->has(OnData))
      return {tried};
    collectVariables(last(index.when), OnHost, inputs);
    // A cap on some other size, such as a tensor's count of elements, bounds these in ways unseen.
    const Variables used = scenario->inputsOf(
        {index.value, index.when, launch.grid[0], launch.grid[1], launch.grid[2]});
    const bool mayBeCapped =
        !isSubset(cappedSizes(trace, launch), index.isIncrement ? Variables() : used);
    return {failing(*scenario, inputs)
                .under(Circumstance::UnrelatedInputs, mayBeCapped)
                .under(Circumstance::CallersChoose, !mayBeCapped && !engine.areInputsFree(trace)),
            {&index, reached}};
  }

private:
  Substitution atLastBlock(const NarrowIndex &index) const {
    Substitution last(terms);
    Variables variables;
    for (const Term part : {index.value, index.when})
      collectVariables(part, OnCoordinates | OnData, variables);
    for (const Term variable : variables) {
      const bool isInValue = mentions(index.value, variable);
      if (variable->role == Role::Block && isInValue)
        last.set(variable, terms.add(launch.grid[static_cast<size_t>(variable->value)], -1));
      else if (variable->role == Role::Counter && isInValue && !index.when->has(OnData))
        last.set(variable, terms.symbol(Role::HostCounter, "", {0, UINT16_MAX}));
      else if (variable->role != Role::Data)
        last.set(variable, terms.number(0));
      else if (isInValue && !variable->has(OnExchange) && variable->range.high > largeLoadedIndex &&
               !mentions(index.when, variable))
        last.set(variable, terms.number(largeLoadedIndex));
    }
    return last;
  }

  /// Whether a thread's place is multiplied by a stride that is known only at run time.
  bool hasStride(const NarrowIndex &index) const {
    bool found = false;
    forEachSubterm(index.value, OnBlock | OnData, [&](Term part) {
      found |= part->kind == Kind::Product && llvm::any_of(part->operands, [&](Term factor) {
                 return factor->has(OnHost) && !factor->has(OnCoordinates | OnData) &&
                        !llvm::is_contained(launch.block, factor);
               });
    });
    return found;
  }

  bool expectsLargeSizes(const NarrowIndex &index, Variables inputs) const {
    if (!growsWithPlace(index.value))
      return false;
    if (index.isWidened && hasStride(index))
      return true;
    collectVariables(index.when, OnHost, inputs);
    const bool isTakenWide = llvm::any_of(
        inputs, [&](Term input) { return isWide(input) && llvm::is_contained(takenWide, input); });
    if (!hasStride(index) || index.isIncrement)
      return isTakenWide && index.value->has(OnBlock) &&
             (index.isWidened || index.when->has(OnBlock));
    return llvm::any_of(inputs, isWide);
  }

  Engine &engine;
  Terms &terms;
  const Trace &trace;
  const Launch &launch;
  unsigned searches = 0;
  Question launched;
  Variables takenWide; ///< What the kernel's 64-bit parameters are made of.
};

} // namespace

Decision<Overflow> decide(Engine &engine, const IndexesFit &run) {
  const llvm::ArrayRef<NarrowIndex> indexes = run.launch.run->narrowIndexes;
  if (indexes.empty())
    return {proved};
  for (FixedLaunch &fixed : engine.samples(run).take_front())
    for (const NarrowIndex &index : indexes)
      if (std::optional<Decision<Overflow>> wrapped = withSourceValues(engine, fixed, index))
        return *wrapped;
  LargeInputs search(engine, run.trace, run.launch);
  llvm::SmallPtrSet<Term, 16> searched;
  Decision<Overflow> outcome{tried};
  for (const NarrowIndex &index : indexes) {
    if (!searched.insert(index.value).second)
      continue;
    Decision<Overflow> decision = search.find(index);
    if (decision.failure())
      return decision;
    if (!std::holds_alternative<Holds>(decision.verdict))
      outcome = std::move(decision);
  }
  return outcome;
}

} // namespace cudalint
