#include "rules/support/overrun_report.h"

namespace cudalint {

Findings::Draft reportOverrun(const Overrun &overrun, Place cause, Findings &findings) {
  // The index is chosen by the caller of an accessor such as `operator[]`.
  Step step = *overrun.step;
  for (; step.stack->isAccessor && step.stack->place; step.stack = step.stack->caller)
    step.place = step.stack->place;
  const Object &object = *step.object;
  const FixedLaunch &fixed = *overrun.fixed;
  const Witness witness = witnessOf(fixed.scenario, overrun.inputs, overrun.needsData);
  // A wide access may start inside the object, and end outside it.
  const Int outside = overrun.offset < 0 ? overrun.offset : std::max(overrun.offset, overrun.size);
  const std::string who = fixed.launch->isImagined ? "a thread" : fixed.describe(overrun.thread);
  return findings
      .add(witness.severity, step.place,
           text("'{0}' is {1} of {2}:{3} {4} {5} {6} of {7}", step.place,
                overrun.offset < 0 ? "before the start" : "past the end", nameOf(object),
                witness.with, who, verbOf(step), positionIn(object, outside),
                capacityOf(object, overrun.size)),
           cause)
      .callers(step)
      .launch(fixed)
      .origin(object, overrun.size);
}

} // namespace cudalint
