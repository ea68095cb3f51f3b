#include "engine/threads/table_fill.h"

#include "analysis/limits.h"
#include "engine/witnesses.h"

namespace cudalint {
namespace {

/// The `n` of a guard `threadIdx.x < n`, if inputs decide it. Otherwise null.
Term entriesUnder(Terms &terms, const Step &fill, Term thread) {
  for (const Term test : conjuncts(fill.when)) {
    const Int sign = test->kind == Kind::AtMost ? 1 : -1;
    if (!test->isInequality() || coefficientOf((*test)[0], thread) != sign)
      continue;
    const Term entries = terms.linear({thread, (*test)[0]}, {1, -sign}, (sign * test->value) + 1);
    if (entries->has(OnHost) && !entries->has(OnCoordinates | OnData))
      return entries;
  }
  return nullptr;
}

} // namespace

std::optional<Decision<UnwrittenRead>> checkTableFill(Engine &engine, const Run &run) {
  Terms &terms = engine.terms;
  const Launch &launch = run.launch;
  const Object *table = launch.run->dynamicShared;
  if (!table || !table->size || table->isEscaped)
    return std::nullopt;
  const auto fills = [&](const Step &step) { return step.writes() && step.object == table; };
  const Step *fill = llvm::find_if(run.steps(), fills);
  const Step *read = llvm::find_if(run.steps(), [&](const Step &step) {
    return step.kind == Step::Kind::Read && step.object == table && step.offset->has(OnData);
  });
  const Term thread = launch.run->threadIdx[0];
  if (read == run.steps().end() || llvm::count_if(run.steps(), fills) != 1 ||
      fill->offset != terms.scale(thread, fill->bytes()))
    return std::nullopt;
  const Term entries = entriesUnder(terms, *fill, thread);
  if (!entries || !isSubset(terms.hostVariables(entries), terms.hostVariables(table->size)) ||
      isSubset(terms.hostVariables(entries), terms.hostVariables(launch.block[0])))
    return std::nullopt;

  Question question = questionFor(terms, run.trace, launch);
  question.goal =
      terms.all({question.goal, terms.less(launch.block[0], entries),
                 terms.compare(Kind::AtLeast, launch.block[0], lanesPerWarp),
                 terms.compare(Kind::Equals,
                               terms.remainder(launch.block[0], terms.number(lanesPerWarp)), 0)});
  const std::optional<Scenario> scenario = engine.scenarios.find(question, Sample::Round);
  std::optional<FixedLaunch> fixed =
      scenario ? FixedLaunch::make(terms, launch, *scenario) : std::nullopt;
  if (!fixed)
    return std::nullopt;
  const Variables inputs = fixed->scenario.inputsOf({entries});
  Fails fails = failing(*fixed, inputs, {Thread()})
                    .needing(atMost(entries, fixed->block[0], "the entries"))
                    .under(Circumstance::TakesData)
                    .under(Circumstance::UnknownValue, anyHas(inputs, OnHavoc))
                    .under(Circumstance::CallersChoose, !engine.areInputsFree(run.trace));
  fails.witness.offset = fixed->block[0] * fill->bytes();
  return Decision<UnwrittenRead>{fails, {{read}, fill}, read->place};
}

} // namespace cudalint
