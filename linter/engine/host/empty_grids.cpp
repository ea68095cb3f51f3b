#include "engine/host/empty_grids.h"

#include "analysis/limits.h"
#include "analysis/terms/rounding.h"
#include "analysis/terms/spelling.h"
#include "analysis/trace/events.h"
#include "analysis/trace/guards.h"
#include "engine/host/refusals.h"
#include "engine/solve/starting_values.h"
#include "engine/witnesses.h"
#include "model/words.h"

namespace cudalint {
namespace {

auto countsIn(const Trace &trace) {
  return llvm::concat<const Term>(trace.rowCounts, trace.elementCounts);
}

bool isZeroWith(Terms &terms, Term term, Term count, Int value) {
  return substitute(terms, term, count, terms.number(value))->is(0);
}

/// All at once, since the code may test one tensor in place of another that is as long.
Substitution withEmptyTensors(Terms &terms, const Trace &trace) {
  Substitution empty(terms);
  for (const Term count : countsIn(trace))
    if (count->isVariable())
      empty.set(count, terms.number(0));
  return empty;
}

/// A count of a tensor, or a number among the entry point's parameters.
bool mayCountWork(const Trace &trace, Term input) {
  return llvm::is_contained(countsIn(trace), input) ||
         (llvm::is_contained(trace.sources.arguments, input) && isSize(input));
}

/// Whether the test skips the launch for want of work. A plain number must be all that it tests,
/// or it may be a tile, a range or a loop's bound; and a result may say that 0 is refused.
bool testsForWork(Terms &terms, const Run &run, Term test, Term count) {
  if (!mayCountWork(run.trace, count) || !isZeroWith(terms, test, count, 0))
    return false;
  const auto testsIt = [&](Term other) { return mentions(other, count); };
  const auto isHere = [&](const Launch &other) { return other.place == run.launch.place; };
  return llvm::is_contained(countsIn(run.trace), count) ||
         (unwrapped((*test)[0]) == count && !isZeroWith(terms, test, count, 1) &&
          run.trace.entry->returnType->kind == Type::Kind::Void &&
          llvm::count_if(conjuncts(run.launch.when), testsIt) == 1 &&
          llvm::count_if(run.trace.launches, isHere) == 1);
}

/// The launches that are skipped when a count is 0, by their file and the count's last name.
struct SkippedLaunches {
  explicit SkippedLaunches(const Analysis &analysis) {
    for (const Trace &trace : analysis.traces())
      for (const Launch &launch : trace.launches)
        for (const Term test : conjuncts(launch.when))
          if (test->isComparison() && magnitude(test->value) <= 1)
            for (const Term count : analysis.terms.hostVariables(test))
              if (testsForWork(analysis.terms, {trace, launch}, test, count))
                first.try_emplace({launch.place.file, lastNameOf(count->name)}, Run{trace, launch});
  }

  std::map<std::pair<const SourceFile *, llvm::StringRef>, Run> first;
};

/// The count of a caller's rows or elements that leaves `blocks` at 0 when it is 0. Null if there
/// is none, or if the code on the way tests for an empty tensor.
Term untestedEmptyCount(Terms &terms, const Trace &trace, const Launch &launch, Term blocks) {
  for (const Term input : terms.hostVariables(blocks)) {
    // A table of offsets has one entry more than there is work, and is never empty.
    if (input->role != Role::Input || !mayCountWork(trace, input) ||
        !isZeroWith(terms, blocks, input, 0) || isZeroWith(terms, blocks, input, 1))
      continue;
    Substitution empty = withEmptyTensors(terms, trace);
    empty.set(input, terms.number(0));
    return llvm::any_of(checksBefore(trace, launch),
                        [&](Term test) { return empty(test)->isFalse(); })
               ? nullptr
               : input;
  }
  return nullptr;
}

/// A launch of another operator in the same file, which is skipped when a count of the same name is
/// 0. Empty if there is none.
Place siblingThatSkipsEmpty(const Analysis &analysis, const Trace &trace, const Launch &launch,
                            Term count) {
  const auto &skipped = analysis.program.derived<SkippedLaunches>(analysis).first;
  const auto found = skipped.find({launch.place.file, lastNameOf(count->name)});
  return found == skipped.end() || found->second.trace.entry->place == trace.entry->place ||
                 found->second.launch.place == launch.place
             ? Place()
             : found->second.launch.place;
}

/// Whether it is rounded down by a tile, as opposed to a size that is meant to divide another.
bool isCutIntoTiles(const Trace &trace, Term extent) {
  const Term value = unwrapped(extent);
  if (value->kind != Kind::Quotient || countsRows(trace, extent))
    return false;
  const Term divisor = unwrapped((*value)[1]);
  return (divisor->isConstant() ? divisor->value >= lanesPerWarp : !divisor->isVariable()) ||
         isCutIntoTiles(trace, (*value)[0]);
}

std::string atLeastOne(Term value, size_t axis) {
  const std::string spelled = spellTerm(value);
  return (spelled.empty() ? std::string("grid.") + "xyz"[axis] : spelled) + " >= 1";
}

/// An empty tensor is a plausible input where another operator of the file allows for one.
Decision<Refusal> takesEmptyTensor(Engine &engine, const Accepted &accepted, size_t axis) {
  Terms &terms = engine.terms;
  const Launch &launch = accepted.event;
  const Term blocks = launch.grid[axis];
  const Term count = untestedEmptyCount(terms, accepted.trace, launch, blocks);
  const Place sibling = count && !engine.isOfCaller()
                            ? siblingThatSkipsEmpty(engine.analysis, accepted.trace, launch, count)
                            : Place();
  const bool isMeant = sibling || engine.isOfCaller();
  if (!count)
    return {proved};
  if (!isMeant && !llvm::is_contained(countsIn(accepted.trace), count))
    return {tried};
  if (!isMeant && !engine.analysis.options.strict)
    return {Needs{Reason::UncheckedLimit, atLeastOne(count, axis)}};
  std::optional<Scenario> scenario =
      engine.scenarios.find({&accepted.trace,
                             launch.order,
                             terms.both(launch.when, terms.compare(Kind::Equals, count, 0)),
                             {blocks}},
                            Sample::Round);
  if (!scenario)
    return {tried};
  const Refusal refusal{.limit = Refusal::Limit::EmptyGrid, .axis = axis, .sibling = sibling};
  return {refusedForInputs(engine, accepted, *scenario, refusal, {count}, isMeant)
              .needing(atLeastOne(count, axis)),
          refusal};
}

} // namespace

bool countsRows(const Trace &trace, Term extent) {
  const Term value = unwrapped(extent);
  return value->kind == Kind::Quotient && !(*value)[1]->isConstant() &&
         llvm::is_contained(trace.elementCounts, unwrapped((*value)[0]));
}

Decision<Refusal> hasBlocks(Engine &engine, const Accepted &accepted, size_t axis) {
  Terms &terms = engine.terms;
  const Trace &trace = accepted.trace;
  const Launch &launch = accepted.event;
  const Term blocks = withoutCap(launch.grid[axis]);
  const llvm::ArrayRef<Term> inputs = terms.hostVariables(blocks);
  const auto isLoaded = [&](Term input) { return llvm::is_contained(trace.loadedCounts, input); };
  const std::optional<Rounding> rounding = roundingOf(terms, blocks);
  if (llvm::none_of(inputs, isLoaded) &&
      !(rounding && !rounding->isUp && isCutIntoTiles(trace, blocks)))
    return takesEmptyTensor(engine, accepted, axis);
  llvm::SmallVector<Term, 8> goals{launch.when, terms.compare(Kind::Equals, blocks, 0)};
  for (const Term input : inputs)
    if (isSize(input) && !isLoaded(input))
      goals.push_back(terms.compare(Kind::AtLeast, input, 2));
  std::optional<Scenario> scenario =
      engine.scenarios.find({&trace, launch.order, terms.all(goals), {blocks}}, Sample::Round);
  if (!scenario)
    return {tried};
  const Refusal refusal{Refusal::Limit::EmptyGrid, axis};
  // Code that works out the remainder has another launch for it, or refuses it.
  const bool isRestSeenTo =
      llvm::none_of(inputs, isLoaded) && llvm::any_of(trace.remainders, [&](const auto &rest) {
        return isSameValue(rest.dividend, rounding->size);
      });
  return {refusedForInputs(engine, accepted, *scenario, refusal, inputs,
                           !isRestSeenTo && llvm::none_of(inputs, isPitch))
              .needing(atLeastOne(blocks, axis)),
          refusal};
}

} // namespace cudalint
