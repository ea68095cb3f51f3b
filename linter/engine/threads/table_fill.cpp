#include "engine/threads/table_fill.h"

#include "analysis/limits.h"
#include "engine/kernel/beliefs.h"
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

/// Whether each thread copies the entry at its own place in the block, whichever block that is.
bool copiesOwnEntry(const Step &step, Term thread) {
  return step.kind == Step::Kind::Write && !step.isUpdate && step.isInShared() &&
         !step.object->isEscaped && coefficientOf(step.offset, thread) > 0 &&
         !step.offset->has(OnBlock | OnData) && !(step.value && step.value->has(OnBlock));
}

/// Whether loaded data picks the entry, and nothing holds it to a part of the table.
bool picksAnyEntry(const Step &read) {
  return read.offset->has(OnData) && llvm::all_of(summandsOf(read.offset), [&](Term part) {
           const Term loaded = unwrapped(part);
           const auto boundsIt = [&](Term test) {
             return test->isInequality() && llvm::is_contained(summandsOf((*test)[0]), part);
           };
           return loaded->role == Role::Data && llvm::none_of(conjuncts(read.when), boundsIt);
         });
}

} // namespace

std::optional<Decision<Divergence>> checkTableAfterReturn(Engine &engine, const Run &run) {
  Terms &terms = engine.terms;
  const std::vector<Step> &steps = run.launch.run->steps;
  const auto leave = llvm::find_if(steps, [](const Step &step) {
    return step.kind == Step::Kind::Leave && step.when->has(OnThreadX) && isBound(step.when);
  });
  if (leave == steps.end() || run.launch.isSynthetic)
    return std::nullopt;
  const Term thread = run.launch.run->threadIdx[0];
  const auto fill = std::find_if(leave, steps.end(),
                                 [&](const Step &step) { return copiesOwnEntry(step, thread); });
  const auto barrier = std::find_if(
      fill, steps.end(), [](const Step &step) { return step.kind == Step::Kind::Barrier; });
  const auto read = std::find_if(barrier, steps.end(), [&](const Step &step) {
    return step.kind == Step::Kind::Read && step.object == fill->object && picksAnyEntry(step);
  });
  // Another store may fill the rest, and what is copied from the block's own data is no table.
  const auto isOtherAccess = [&](const Step &step) {
    return (step.writes() && step.object == fill->object && step.place != fill->place) ||
           (step.kind == Step::Kind::Read && step.order < fill->order &&
            step.place.file == fill->place.file && step.place.begin > fill->place.begin &&
            step.offset->has(OnBlock));
  };
  if (read == steps.end() || llvm::any_of(steps, isOtherAccess))
    return std::nullopt;
  // In the last block only the first thread is left, and the second has an entry to copy.
  const Term stays = terms.negate(leave->when);
  const auto inLastBlock = [&](Term test, Int place) {
    const Term last = terms.add(run.launch.grid[0], -1);
    const Term placed = substitute(terms, substitute(terms, test, thread, terms.number(place)),
                                   run.launch.run->blockIdx[0], last);
    return withDataTests(terms, atOrigin(terms, placed), true);
  };
  Question question = questionFor(terms, run.trace, run.launch);
  question.goal = terms.all({question.goal, inLastBlock(read->when, 0), inLastBlock(leave->when, 1),
                             inLastBlock(terms.given(fill->when, stays), 1)});
  std::optional<FixedLaunch> fixed =
      findLaunch(engine.scenarios, run.launch, question, Sample::Round);
  if (!fixed)
    return Decision<Divergence>{indexedByData(*read)};
  const Triple last{fixed->grid[0] - 1, 0, 0};
  const Variables inputs = fixed->scenario.inputsOf({leave->when});
  return Decision<Divergence>{
      failing(*fixed, inputs, {{last, {}}, {last, {1, 0, 0}}})
          .under(Circumstance::TakesData)
          .under(Circumstance::UnknownValue, anyHas(inputs, OnHavoc))
          .under(Circumstance::CallersChoose, !engine.areInputsFree(run.trace)),
      {{&*barrier}, nullptr, &*fill, &*read},
      barrier->place};
}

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
  std::optional<FixedLaunch> fixed = findLaunch(engine.scenarios, launch, question, Sample::Round);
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
