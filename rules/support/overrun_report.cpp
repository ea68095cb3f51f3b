#include "rules/support/overrun_report.h"

#include "analysis/trace/events.h"

namespace cudalint {

Draft reportOverrun(const Failure<Overrun> &overrun, Place cause) {
  const Step step = outsideAccessors(*overrun.step);
  const Object &object = *step.object;
  const Int offset = overrun.witness().offset.value_or(0);
  const Int size = overrun.witness().size.value_or(0);
  // A wide access may start inside the object, and end outside it.
  const Int outside = offset < 0 ? offset : std::max(offset, size);
  const std::string position = positionIn(object, outside);
  return overrun
      .report(
          step.place,
          text("'{0}' is {1} of {2}:{3} {4} {5} {6} of {7}", step.place,
               offset < 0 ? "before the start" : "past the end", nameOf(object), overrun.with(),
               overrun.launch().isSynthetic ? "a thread" : overrun.thread(), verbOf(step), position,
               position.starts_with("byte") ? text("{0} bytes", size) : capacityOf(object, size)),
          cause)
      .callers(step)
      .launch(overrun.launch(), overrun.witness())
      .origin(object, size);
}

} // namespace cudalint
