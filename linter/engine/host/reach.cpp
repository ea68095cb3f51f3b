#include "engine/host/reach.h"

#include "analysis/trace/events.h"
#include "engine/witnesses.h"

namespace cudalint {
namespace {

/// Whether a thread takes `step` for some data.
Answer::Result threadTakes(Engine &engine, const Run &run, const Step &step) {
  auto result = engine.samples(run).empty() ? Answer::Result::Unknown : Answer::Result::Impossible;
  for (FixedLaunch &fixed : engine.samples(run))
    if (result != Answer::Result::Found)
      result = std::max(
          result,
          engine.solve(run.launch, withDataTests(engine.terms, fixed(step.when), true)).result);
  return result;
}

/// Optional pointers are common, so a null one counts only if no input or data spares it.
bool isAlwaysUsed(Terms &terms, const Use &use) {
  return terms.implies(use.launch->when, use.when) &&
         llvm::any_of(use.launch->run->steps, [&](const Step &step) {
           return step.object == use.object && !step.when->has(OnData);
         });
}

/// Whether another branch copies or frees the same memory in another way, and a value that was lost
/// chooses between them. That value may well say where the memory is.
bool mayBeChosenByKind(Terms &terms, const Never &never) {
  const auto hasRival = [&](const auto &events, const auto &isRival) {
    const auto own =
        llvm::find_if(events, [&](const Event &event) { return &event == &never.event; });
    return own != events.end() && llvm::any_of(events, [&](const auto &other) {
             return isRival(*own, other) && !mayBothHappen(terms, *own, other) &&
                    terms.given(own->when, terms.either(own->when, other.when))->has(OnHavoc);
           });
  };
  return hasRival(never.trace.transfers,
                  [](const Transfer &own, const Transfer &other) {
                    return own.direction != other.direction &&
                           own.source.pointer == other.source.pointer &&
                           own.target.pointer == other.target.pointer;
                  }) ||
         hasRival(never.trace.releases, [](const Release &own, const Release &other) {
           return own.allocator != other.allocator && own.object == other.object;
         });
}

} // namespace

Verdict neverWhile(Engine &engine, const Trace &trace, const Event &event, Term fault) {
  Terms &terms = engine.terms;
  const Term added = terms.given(fault, event.when);
  if (added->isFalse())
    return proved;
  std::optional<Scenario> scenario =
      engine.scenarios.canHappen(trace, event.order, terms.both(event.when, added));

  if (!scenario)
    return engine.scenarios.whyNotFound(trace, event.place);
  const Variables inputs = scenario->inputsOf({added});
  return failing(*scenario, inputs).under(Circumstance::UnknownValue, anyHas(inputs, OnHavoc));
}

Verdict neverUsedWhile(Engine &engine, const Trace &trace, const Use &use, Term fault) {
  if (use.choice->has(OnHavoc))
    return Fails().under(Circumstance::UnknownValue);
  Verdict verdict = neverWhile(engine, trace, use, fault);
  const Fails *fails = std::get_if<Fails>(&verdict);
  if (!fails || !fails->isClear() || use.by != Use::By::Kernel)
    return verdict;
  if (!use.launch)
    return under(verdict, Circumstance::UnseenEffect, true);
  bool isOpen = false;
  for (const Step *step : stepsOf(use)) {
    const Answer::Result taken = step->isChosenByHavoc
                                     ? Answer::Result::Unknown
                                     : threadTakes(engine, {trace, *use.launch}, *step);
    if (taken == Answer::Result::Found)
      return verdict;
    isOpen |= taken == Answer::Result::Unknown;
  }
  return isOpen ? under(verdict, Circumstance::UnknownValue, true) : tried;
}

Decision<NoDetail> decide(Engine &engine, const Never &never) {
  const Verdict verdict = under(
      neverWhile(engine, never.trace, never.event, never.event.when), Circumstance::UnknownValue,
      (never.choice && never.choice->has(OnHavoc)) || mayBeChosenByKind(engine.terms, never));
  return {under(verdict, Circumstance::TakesInput, never.object && never.object->member)};
}

Decision<Breach> decide(Engine &engine, const Met &met) {
  Terms &terms = engine.terms;
  const Requirement &required = met.event;
  const auto [left, right] = required.shown;
  Question question{&met.trace,
                    required.order,
                    terms.both(required.when, terms.negate(required.holds)),
                    {left, right}};
  for (const Term size : required.shown)
    if (size)
      question.goal = terms.both(question.goal, terms.compare(Kind::AtLeast, size, 1));
  std::optional<Scenario> scenario = engine.scenarios.find(question, Sample::Source);
  if (!scenario)
    return {engine.scenarios.whyNotFound(met.trace, required.place)};
  const Variables inputs = scenario->inputsOf({required.holds});
  const bool areRelated = required.areRelated || (isSubset(inputs, scenario->inputsOf({left})) &&
                                                  isSubset(inputs, scenario->inputsOf({right})));
  Fails fails = failing(*scenario, inputs)
                    .under(Circumstance::Practice, required.isHazard)
                    .under(Circumstance::UnknownValue, anyHas(inputs, OnHavoc | OnCarried))
                    .under(Circumstance::UnrelatedInputs, !areRelated);
  return {engine.doubtedIfChosen(fails, met.trace, !inputs.empty()),
          {{scenario->valueOf(left).value_or(0), scenario->valueOf(right).value_or(0)}}};
}

Decision<NoDetail> decide(Engine &engine, const NeverUsed &never) {
  const Use &use = never.event;
  const bool isMissing = use.object->isMissing();
  const bool mayBeOptional = use.launch && isMissing && !isAlwaysUsed(engine.terms, use);
  const Verdict verdict = under(neverUsedWhile(engine, never.trace, use, use.when),
                                Circumstance::OptionalPointer, mayBeOptional);
  // Code that was not followed may keep the launch from just those calls that pass null.
  const bool mayBeSkipped = use.launch && use.object->space == Space::Null &&
                            use.launch->when->has(OnHavoc) && !use.stack->callee->isMain();
  return {under(under(verdict, Circumstance::UnknownValue, mayBeSkipped), Circumstance::TakesInput,
                use.object->member != nullptr)};
}

} // namespace cudalint
