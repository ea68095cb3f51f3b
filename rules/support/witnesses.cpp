#include "rules/support/witnesses.h"

namespace cudalint {

Witness witnessOf(const Scenario &scenario, llvm::ArrayRef<Term> inputs, bool needsData) {
  if (needsData)
    return {Severity::Warning, " for some data"};
  if (inputs.empty())
    return {};
  const std::string values = scenario.describe(inputs);
  return {Severity::Warning, values.empty() ? " for some inputs" : " with " + values};
}

bool isReached(Analysis &analysis, const Trace &trace, const Event &event) {
  return witnessAt(analysis, trace, event, event.when).has_value();
}

bool isUseReached(Analysis &analysis, const Trace &trace, const Use &use) {
  return witnessOfUse(analysis, trace, use, use.when).has_value();
}

std::optional<Witness> witnessAt(Analysis &analysis, const Trace &trace, const Event &event,
                                 Term fault) {
  Terms &terms = analysis.terms();
  const Term added = terms.given(fault, event.when);
  if (added->isFalse())
    return std::nullopt;
  std::optional<Scenario> scenario =
      canHappen(terms, trace, event.order, terms.both(event.when, added));
  if (!scenario)
    return std::nullopt;
  const Variables inputs = scenario->inputsOf({added});
  return anyHas(inputs, OnGuess) ? std::nullopt : std::optional(witnessOf(*scenario, inputs));
}

std::optional<Witness> witnessOfUse(Analysis &analysis, const Trace &trace, const Use &use,
                                    Term fault) {
  if (use.choice->has(OnGuess))
    return std::nullopt;
  std::optional<Witness> witness = witnessAt(analysis, trace, use, fault);
  if (!witness || use.by != Use::By::Kernel)
    return witness;
  if (!use.launch)
    return std::nullopt;
  const auto makesUse = [&](const Step &step) {
    return step.isAccess() && step.object == use.object && step.writes() == use.isWrite &&
           !step.isChosenByGuess && analysis.mayReach(trace, *use.launch, step);
  };
  return llvm::any_of(use.launch->run->steps, makesUse) ? witness : std::nullopt;
}

} // namespace cudalint
