#include "analysis/trace/events.h"

namespace cudalint {

bool anyActivation(const Event &event, llvm::function_ref<bool(const CallSite &)> test) {
  for (const CallSite *site = event.stack; site; site = site->caller)
    if (test(*site))
      return true;
  return false;
}

const CallSite *ownerOf(const Event &event) {
  const CallSite *owner = event.stack;
  for (const CallSite *outer = owner; outer && owner->callee->isLambda; outer = outer->caller)
    if (outer->callee->extent.contains(owner->callee->extent))
      owner = outer;
  return owner;
}

bool isInDestructor(const Event &event) {
  return anyActivation(event, [](const CallSite &site) { return site.callee->isDestructor; });
}

Step outsideAccessors(Step step) {
  for (; step.stack->isAccessor && step.stack->place; step.stack = step.stack->caller)
    step.place = step.stack->place;
  return step;
}

bool mayBothHappen(Terms &terms, const Event &first, const Event &second) {
  return !terms.both(first.when, second.when)->isFalse();
}

std::optional<Int> capacityFor(const Trace &trace, const Event &event, Term input) {
  Int most = UINT16_MAX;
  for (const Term test : checksBefore(trace, event))
    if (test->kind == Kind::AtMost && unwrapped((*test)[0]) == input)
      most = std::min(most, test->value);
  return input->role == Role::Input && most < UINT16_MAX ? std::optional(most) : std::nullopt;
}

llvm::SmallVector<Term, 8> checksBefore(const Trace &trace, const Event &event) {
  llvm::SmallVector<Term, 8> checks(conjuncts(event.when));
  for (const Fact &fact : trace.facts)
    if (fact.order < event.order)
      llvm::append_range(checks, conjuncts(fact.holds));
  return checks;
}

bool isInLaterIteration(Terms &terms, const Event &event) {
  return llvm::any_of(terms.hostVariables(event.when),
                      [](Term variable) { return variable->role == Role::HostCounter; });
}

bool isOnFailurePath(Terms &terms, const Trace &trace, const Event &event) {
  return llvm::any_of(trace.facts, [&](const Fact &fact) {
    return fact.isFailure && fact.order > event.order &&
           terms.given(fact.holds, event.when)->isFalse();
  });
}

bool isCaptured(const Trace &trace, const Event &event) {
  bool isCapturing = false;
  for (const Sync &sync : trace.syncs)
    if (sync.order < event.order &&
        (sync.kind == Sync::Kind::BeginCapture || sync.kind == Sync::Kind::EndCapture))
      isCapturing = sync.kind == Sync::Kind::BeginCapture;
  return isCapturing;
}

bool mayBeAllocatedAgain(const Trace &trace, const Release &release) {
  const bool mayBeGraphs =
      release.object->isOutside || llvm::any_of(trace.allocations, [&](const Allocation &made) {
        return made.object == release.object && isCaptured(trace, made);
      });
  return mayBeGraphs && llvm::any_of(after(trace.statuses, release), [&](const Status &status) {
           return status.function->name.starts_with("cudaGraph");
         });
}

llvm::SmallVector<const Step *, 4> stepsOf(const Use &use) {
  llvm::SmallVector<const Step *, 4> steps;
  for (const Step &step : use.launch->run->steps)
    if (step.isAccess() && step.object == use.object && step.writes() == use.isWrite)
      steps.push_back(&step);
  return steps;
}

} // namespace cudalint
