// Whether a tensor that an operator makes with no values, and returns, is written to its ends.
#include "analysis/trace/events.h"
#include "engine/engine.h"
#include "engine/evidence.h"
#include "engine/witnesses.h"

namespace cudalint {
namespace {

/// A size that is rounded may leave room that nothing is meant to fill.
bool mayBePadded(Term size) {
  bool isRounded = false;
  forEachSubterm(size, OnHost, [&](Term part) {
    isRounded |= part->kind != Kind::Sum && part->kind != Kind::Product &&
                 part->kind != Kind::Wrap && !part->isVariable();
  });
  return isRounded;
}

/// Whether some thread may write a byte of `range`, for some data.
bool mayWrite(Engine &engine, FixedLaunch &fixed, llvm::ArrayRef<const Step *> writes,
              Range range) {
  Terms &terms = engine.terms;
  return llvm::any_of(writes, [&](const Step *step) {
    const Term offset = fixed(step->offset);
    const Term goal =
        terms.all({withDataTests(terms, fixed(step->when), true),
                   terms.compare(Kind::AtLeast, offset, range.low - step->bytes() + 1),
                   terms.compare(Kind::AtMost, offset, range.high)});
    return !engine.solve(*fixed.launch, goal).isImpossible();
  });
}

/// The failure, if the launch writes some of the output but not its first or its last element.
std::optional<Fails> leavesEnd(Engine &engine, FixedLaunch &fixed, const Object &output,
                               llvm::ArrayRef<const Step *> writes) {
  const Int size = fixed.scenario.valueOf(output.size).value_or(0);
  const Int element = output.type->size;
  for (const Int offset : {Int{0}, size - element})
    if (!mayWrite(engine, fixed, writes, {offset, offset + element - 1}) &&
        mayWrite(engine, fixed, writes, {0, size - 1})) {
      llvm::SmallVector<Term, 8> parts(fixed.launch->grid.begin(), fixed.launch->grid.end());
      for (const Step *step : writes)
        llvm::append_range(parts, std::array{step->offset, step->when});
      const Variables reach = fixed.scenario.inputsOf(parts);
      const Variables inputs = fixed.scenario.inputsOf({output.size});
      Fails fails = failing(fixed, inputs, {})
                        .under(Circumstance::Practice)
                        .under(Circumstance::UnrelatedInputs,
                               !isSubset(reach, inputs) || !isSubset(inputs, reach));
      fails.witness.offset = offset;
      fails.witness.size = size;
      return fails;
    }
  return std::nullopt;
}

Decision<OneStep> isFilled(Engine &engine, const Run &run, const Use &use) {
  const auto writes = stepsOf(use);
  const auto isUnfollowed = [](const Step &step) {
    return step.kind == Step::Kind::Unresolved || (step.writes() && !step.object);
  };
  // What is not followed is a gap of its own.
  if (writes.empty() || run.launch.run->isPartial || !run.launch.run->unknowns.empty() ||
      llvm::any_of(run.steps(), isUnfollowed))
    return {tried};
  for (const Step *step : writes)
    if (step->offset->has(OnData | OnCarried) || step->isUnsized)
      return {indexedByData(*step)};
  if (engine.samples(run).empty())
    return {engine.unreached(run.launch)};
  std::optional<Fails> first;
  bool isSometimesFilled = false;
  for (FixedLaunch &fixed : engine.samples(run)) {
    const std::optional<Fails> fails = leavesEnd(engine, fixed, *use.object, writes);
    isSometimesFilled |= !fails;
    first = first ? first : fails;
  }
  if (!first)
    return {tried};
  // Pairs, points and vectors are seldom meant for a size that is no multiple of them.
  return {first->under(Circumstance::SeldomMeant, isSometimesFilled)
              .under(Circumstance::CallersChoose, !engine.areInputsFree(run.trace))
              .under(Circumstance::MadeUpArguments, isInMadeUpCode(*writes.front())),
          {writes.front()},
          writes.front()->place};
}

} // namespace

Decisions<OneStep> decide(Engine &engine, const OutputsFilled &run) {
  Decisions<OneStep> decisions;
  for (const Object *output : run.trace.blankResults) {
    auto writes = llvm::make_filter_range(
        run.trace.uses, [&](const Use &use) { return use.object == output && use.isWrite; });
    const auto isOwn = [&](const Use &use) { return use.launch == &run.launch; };
    const auto own = llvm::find_if(writes, isOwn);
    const auto isBeside = [&](const Use &use) {
      return !isOwn(use) && mayBothHappen(engine.terms, use, run.launch);
    };
    if (own == writes.end())
      continue;
    if (!output->size || !output->type || mayBePadded(output->size) ||
        llvm::any_of(writes, isBeside))
      decisions.push_back({Unknown{Reason::UnknownFill, own->pointer, output->name}});
    else
      decisions.push_back(isFilled(engine, run, *own));
  }
  return decisions;
}

} // namespace cudalint
