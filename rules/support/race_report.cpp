#include "rules/support/race_report.h"

namespace cudalint {

Draft reportRace(const Failure<Race> &race, Place cause) {
  const bool isWrittenInOrder = race.earlier->order <= race.later->order;
  // A barrier's place is ahead of the later access.
  const bool isInOrder = race.later->object->space != Space::Shared && isWrittenInOrder;
  const Step &first = isInOrder ? *race.earlier : *race.later;
  const Step &second = isInOrder ? *race.later : *race.earlier;
  const std::string other = race.thread(isInOrder ? 1 : 0);
  const std::optional<Int> offset = race.witness().offset;
  Draft draft =
      race.report(first.place,
                  text("race on {0}:{1} {2} {3} {4}, and {5} {6} it with nothing to order them{7}",
                       nameOf(*first.object), race.withInputs(), race.thread(isInOrder ? 0 : 1),
                       verbOf(first), offset ? positionIn(*first.object, *offset) : "an element",
                       other, verbOf(second), race.takesData() ? ", for some data" : ""),
                  cause);
  draft.anchor((isWrittenInOrder ? race.earlier : race.later)->place).callers(first);
  if (second.place != first.place)
    draft.note(second.place, text("{0} {1} it here", other, verbOf(second)));
  if (second.stack != first.stack)
    draft.callers(second);
  return draft.launch(race.launch(), race.witness());
}

} // namespace cudalint
