#include "analysis/query/overflows.h"

#include "analysis/analysis.h"
#include "analysis/limits.h"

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

std::optional<Overflow> withSourceValues(Analysis &analysis, FixedLaunch &fixed,
                                         const NarrowIndex &index) {
  Terms &terms = analysis.terms();
  const Term value = fixed(index.value);
  if (value->has(OnData) || value->range.high <= limitOf(index))
    return std::nullopt;
  llvm::SmallVector<Term, 8> parts{index.value, index.when};
  for (unsigned axis = 0; axis < 3; ++axis)
    if (index.value->has(onBlockAxis(axis)))
      parts.push_back(fixed.launch->grid[axis]);
  if (!fixed.scenario.inputsOf(parts).empty())
    return std::nullopt;
  const Answer answer =
      analysis.solver().solve(terms.both(asEvidence(terms, fixed(index.when)),
                                         terms.compare(Kind::AtLeast, value, limitOf(index) + 1)));
  if (!answer)
    return std::nullopt;
  return Overflow{
      &index, answer.valueOf(value).value_or(0), Scenario(terms, fixed.scenario.values()), {}};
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
  LargeInputs(Terms &terms, const Trace &trace, const Launch &launch)
      : terms(terms), launch(launch),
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

  std::optional<Overflow> find(const NarrowIndex &index) {
    Substitution last = atLastBlock(index);
    const Term value = last(index.value);
    Variables inputs;
    collectVariables(value, OnHost, inputs);
    if (value->has(OnData) || anyHas(inputs, OnCarried) || !expectsLargeSizes(index, inputs))
      return std::nullopt;
    // Sizes grow. A narrow value of unknown meaning, such as a count of blocks, stays ordinary.
    llvm::SmallVector<Term, 8> goals{launched.goal, last(withDataTests(terms, index.when, true))};
    for (const Term variable : terms.hostVariables(terms.both(goals[0], terms.isNonZero(value))))
      if (variable->has(OnGuess) && !isWide(variable) && variable->range.high == UINT16_MAX)
        goals.push_back(terms.compare(Kind::AtMost, variable, UINT16_MAX));
    const auto reaching = [&](Int least) {
      Question question = launched;
      question.goal = terms.both(terms.all(goals), terms.compare(Kind::AtLeast, value, least));
      return findScenario(terms, question, Trial::Round);
    };
    // What wraps only within a block's length of the limit takes no ordinary size.
    std::optional<Scenario> scenario = reaching(limitOf(index) + (limitOf(index) / 2));
    if (!scenario)
      return std::nullopt;
    if (std::optional<Scenario> first = reaching(limitOf(index) + 1))
      scenario = std::move(first);
    const Int reached = scenario->valueOf(value).value_or(0);
    collectVariables(last(index.when), OnHost, inputs);
    return Overflow{&index, reached, std::move(*scenario), inputs};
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

  Terms &terms;
  const Launch &launch;
  Question launched;
  Variables takenWide; ///< What the kernel's 64-bit parameters are made of.
};

} // namespace

std::optional<Overflow> findOverflow(Analysis &analysis, const Trace &trace, const Launch &launch) {
  constexpr size_t mostSearched = 12;
  const llvm::ArrayRef<NarrowIndex> indexes = launch.run->narrowIndexes;
  if (indexes.empty())
    return std::nullopt;
  for (FixedLaunch &fixed : analysis.trials(trace, launch).take_front())
    for (const NarrowIndex &index : indexes)
      if (std::optional<Overflow> overflow = withSourceValues(analysis, fixed, index))
        return overflow;
  LargeInputs search(analysis.terms(), trace, launch);
  llvm::SmallPtrSet<Term, mostSearched> searched;
  for (const NarrowIndex &index : indexes)
    if (searched.size() < mostSearched && searched.insert(index.value).second)
      if (std::optional<Overflow> overflow = search.find(index)) {
        // A cap on some other size, such as a tensor's count of elements, bounds these in ways
        // unseen.
        const Variables used = overflow->scenario.inputsOf(
            {index.value, index.when, launch.grid[0], launch.grid[1], launch.grid[2]});
        const bool isTrue =
            isSubset(cappedSizes(trace, launch), index.isIncrement ? Variables() : used) &&
            analysis.areInputsFree(trace);
        return isTrue ? std::move(overflow) : std::nullopt;
      }
  return std::nullopt;
}

} // namespace cudalint
