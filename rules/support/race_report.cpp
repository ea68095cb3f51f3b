#include "rules/support/race_report.h"

#include "analysis/trace/events.h"
#include "model/words.h"

namespace cudalint {

namespace {

std::string causeOf(const Failure<Race> &race) {
  switch (race.lacks) {
  case Race::Lacks::Wait:
    return "by an asynchronous copy that it has not waited for";
  case Race::Lacks::Completion:
    return race.earlier->queue == Step::Queue::Matrices
               ? "by a 'wgmma' that may still be running"
               : "by an asynchronous copy that may still be running";
  case Race::Lacks::Phase:
    return "with no phase of a barrier between them";
  case Race::Lacks::Fence:
    return "with an atomic but no fence to order them";
  case Race::Lacks::Acquire:
    return "with only a relaxed load to order them";
  case Race::Lacks::Lock:
    return "under a lock that the first has given back";
  case Race::Lacks::ClusterBarrier:
    return "through the cluster, with no barrier of the cluster between them";
  case Race::Lacks::ProxyFence:
    return "with no fence for the bulk copy ahead of the barrier";
  case Race::Lacks::Scope:
    return "by an atomic that is one only within its block";
  case Race::Lacks::LockScope:
    return "under a semaphore that holds only within its block";
  case Race::Lacks::LastToLeave:
    return "in a loop that may then never see its goal";
  case Race::Lacks::Order:
    break;
  }
  return race.earlier->isCollective ? "for the previous collective call, with nothing to order them"
                                    : "with nothing to order them";
}

/// Shared memory is often carved into arrays, or handed to a helper under another name.
std::string subjectOf(const Step &step) {
  const auto [array, index] = step.place.text().split('[');
  const bool isPlain = !index.empty() && llvm::all_of(array, isInName);
  if (isPlain && step.object->name.empty())
    return text("'{0}'", array);
  const bool isOtherName =
      step.object->space == Space::Shared && isPlain && array != step.object->name;
  return nameOf(*step.object) + (isOtherName ? text(", here named '{0}'", array) : "");
}

/// A caller's buffer has no type but that of the access.
std::string positionOf(const Step &step, Int offset) {
  return !step.object->type && !step.isCollective && offset % step.bytes() == 0
             ? text("element {0}", offset / step.bytes())
             : positionIn(*step.object, offset);
}

/// Whether only a loop can bring the later access after the earlier one.
bool spansIterations(const Race &race) {
  return race.lacks == Race::Lacks::Order && !race.isWithinWarp &&
         race.later->object->space == Space::Shared &&
         (race.earlier->order > race.later->order ||
          (race.earlier->stack == race.later->stack &&
           race.earlier->place.locate().line > race.later->place.locate().line));
}

} // namespace

std::optional<std::string> cureFor(const Race &race) {
  switch (race.lacks) {
  case Race::Lacks::Wait:
    return "commit the copy and wait for its group, and then pass a barrier";
  case Race::Lacks::Fence:
    return "put '__threadfence()' between the write and the atomic that announces it";
  case Race::Lacks::Completion:
    return race.earlier->queue == Step::Queue::Matrices
               ? "let each warp wait for its group, and then pass a barrier"
               : "first wait for that copy's own phase or group";
  case Race::Lacks::Phase:
    return "arrive only after the last access, and wait for that phase before the next";
  case Race::Lacks::Acquire:
    return "load the flag with 'memory_order_acquire'";
  case Race::Lacks::Lock:
    return "give the lock back after this access";
  case Race::Lacks::ClusterBarrier:
    return "put 'cluster.sync()' between the two; '__syncthreads()' orders only one block";
  case Race::Lacks::ProxyFence:
    return "let each writer call 'fence.proxy.async', and then pass the barrier";
  case Race::Lacks::Scope:
    return "use the atomic without '_block'";
  case Race::Lacks::LockScope:
    return "keep the semaphore in global memory, with 'cuda::thread_scope_device'";
  case Race::Lacks::LastToLeave:
    return "count the blocks that have left the loop, and let the last of them reset it";
  case Race::Lacks::Order:
    break;
  }
  return std::nullopt;
}

Draft reportRace(const Failure<Race> &race, Place cause) {
  const bool isWrittenInOrder = race.earlier->order <= race.later->order;
  // A barrier's place is ahead of the later access.
  const bool isInOrder = race.lacks == Race::Lacks::Acquire || race.lacks == Race::Lacks::Lock ||
                         (race.later->object->space != Space::Shared && isWrittenInOrder &&
                          race.lacks != Race::Lacks::LastToLeave);
  // A race within one call of a helper has its cure there.
  const auto shown = [&](const Step *step) {
    return race.earlier->stack == race.later->stack ? *step : outsideAccessors(*step);
  };
  const Step first = shown(isInOrder ? race.earlier : race.later);
  const Step second = shown(isInOrder ? race.later : race.earlier);
  const std::string other = race.thread(isInOrder ? 1 : 0);
  const std::optional<Int> offset = race.witness().offset;
  const std::string inputs = race.namesInputs() || !race.takesData() ? race.withInputs() : "";
  // Which threads touch which bytes of its storage is the library's own affair.
  if (first.isCollective && second.isCollective && race.lacks == Race::Lacks::Order)
    return race
        .report(first.place,
                text("race on {0}:{1} no barrier stands between this collective call and the "
                     "previous one, though CUB requires one",
                     nameOf(*first.object), race.namesInputs() ? race.withInputs() : ""),
                cause)
        .anchor((isWrittenInOrder ? race.earlier : race.later)->place)
        .callers(first)
        .note(second.place == first.place ? Place() : second.place, "that call is here")
        .launch(race.launch(), race.witness());
  Draft draft =
      race.report(first.place,
                  text("race on {0}:{1} {2} {3} {4}, and {5} {6} it {8}{7}", subjectOf(first),
                       inputs, race.thread(isInOrder ? 0 : 1), verbOf(first),
                       offset ? positionOf(first, *offset) : "an element", other, verbOf(second),
                       race.takesData() ? ", for some data" : "", causeOf(race)),
                  cause);
  draft.anchor((isWrittenInOrder ? race.earlier : race.later)->place).callers(first);
  if (second.place != first.place)
    draft.note(second.place, text("{0} {1} it here{2}", other, verbOf(second),
                                  spansIterations(race) ? ", in the iteration before" : ""));
  if (second.stack != first.stack)
    draft.callers(second);
  if (race.wait && race.lacks == Race::Lacks::ProxyFence)
    draft.note(race.wait->place, "the copy does not wait for the other threads to pass this fence")
        .callers(*race.wait);
  else if (race.wait)
    draft.note(race.wait->place, "this wait leaves that copy in flight");
  return draft.launch(race.launch(), race.witness());
}

} // namespace cudalint
