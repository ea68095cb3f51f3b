// Where an event stands in its trace. None of this searches for values, so it is cheap to ask.
#pragma once

#include "analysis/terms/terms.h"
#include "analysis/trace/trace.h"

namespace cudalint {

/// The events of a trace's list that come after `event`.
template <typename Events>
auto after(const Events &events, const Event &event) {
  return llvm::make_range(std::ranges::upper_bound(events, event.order, {}, &Event::order),
                          events.end());
}

/// Whether `test` holds for the function that the event is in, or for any that led there.
bool anyActivation(const Event &event, llvm::function_ref<bool(const CallSite &)> test);
bool isInDestructor(const Event &event);
/// The event's function. A lambda, such as a dispatch macro makes, works for the one it is written
/// in.
const CallSite *ownerOf(const Event &event);
/// The step at the place where its address is chosen: the call of an accessor such as `operator[]`.
Step outsideAccessors(Step step);

/// Whether both events can be on one path, as far as the form of their conditions shows.
bool mayBothHappen(Terms &terms, const Event &first, const Event &second);
/// What the host has checked before the event: the parts of its condition, and of earlier facts.
llvm::SmallVector<Term, 8> checksBefore(const Trace &trace, const Event &event);
/// The most that those checks let an input be, if that is a capacity and not the limit of a type.
std::optional<Int> capacityFor(const Trace &trace, const Event &event, Term input);
/// Whether it stands for the iterations of a host loop that were not followed one by one.
bool isInLaterIteration(Terms &terms, const Event &event);
/// Whether the event is on a path that ends the program with an error.
bool isOnFailurePath(Terms &terms, const Trace &trace, const Event &event);
/// Whether it is only recorded in a graph, to happen when that is launched.
bool isCaptured(const Trace &trace, const Event &event);
/// Whether a graph, whose nodes allocate the same addresses each time, may have undone the release.
bool mayBeAllocatedAgain(const Trace &trace, const Release &release);

/// The accesses that a launch's use of an object sums up.
llvm::SmallVector<const Step *, 4> stepsOf(const Use &use);

} // namespace cudalint
