// Which of a thread's own variables have been set so far, and the reads that come too early.
#include "analysis/machine/machine.h"
#include "analysis/trace/guards.h"

namespace cudalint {

void Machine::noteSet(Object &object) {
  if (!object.setBy || !isRecording() || mode.isRewriting)
    return;
  const auto tests = testsIn(when, [](Term test) {
    return test->isComparison() && test->has(OnThread) && !test->has(OnData | OnCounter);
  });
  const auto *leader = llvm::find_if(tests, [](Term test) { return test->kind == Kind::Equals; });
  const Term setters = leader == tests.end() ? terms.all(tests) : *leader;
  const bool isStillSome = !tests.empty() && (object.setBy->isFalse() || object.setBy == setters);
  object.setBy = isStillSome ? setters : nullptr;
}

void Machine::noteEarlyRead(Term address, Term value, Place place) {
  if (address->kind == Kind::Address && !address->object->setBy)
    return;
  const Object *object = onlyObjectOf(terms, address, when);
  if (object && object->setBy && !object->isEscaped && !terms.implies(when, object->setBy))
    run->earlyReads.push_back(
        {event(place), object, object->setBy, value, mode.isInSummaryIteration});
}

} // namespace cudalint
