#include "rules/support/race_report.h"

namespace cudalint {

Severity severityOf(const Race &race) {
  return race.inputs.empty() && !race.needsData ? Severity::Error : Severity::Warning;
}

Findings::Draft reportRace(const Race &race, Severity severity, Place cause, Findings &findings) {
  const bool isInOrder = race.earlier.step->order <= race.later.step->order;
  const Act &first = isInOrder ? race.earlier : race.later;
  const Act &second = isInOrder ? race.later : race.earlier;
  const FixedLaunch &fixed = *race.fixed;
  const Object &object = *first.step->object;
  const std::string element = race.offset ? positionIn(object, *race.offset) : "an element";
  const std::string message = text(
      "race on {0}:{1} {2} {3} {4}, and {5} {6} it with nothing to order them{7}", nameOf(object),
      witnessOf(fixed.scenario, race.inputs).with, fixed.describe(first.thread),
      verbOf(*first.step), element, fixed.describe(second.thread), verbOf(*second.step),
      race.needsData ? ", for some data" : "");
  Findings::Draft draft = findings.add(severity, first.step->place, message, cause);
  draft.callers(*first.step);
  if (second.step->place != first.step->place)
    draft.note(second.step->place,
               text("{0} {1} it here", fixed.describe(second.thread), verbOf(*second.step)));
  if (second.step->stack != first.step->stack)
    draft.callers(*second.step);
  return draft.launch(fixed);
}

} // namespace cudalint
