// Memory is written before it is read, used before it is freed, and not freed twice.
#include "analysis/trace/events.h"
#include "engine/host/reach.h"
#include "engine/witnesses.h"

namespace cudalint {
namespace {

/// What speaks against a fault after this release. With a doubt, a search could add nothing.
Fails doubtsAbout(const Trace &trace, const Release &release) {
  return Fails()
      .under(Circumstance::UnknownValue, release.choice->has(OnHavoc))
      .under(Circumstance::UnseenEffect, mayBeAllocatedAgain(trace, release));
}

bool isOnlyPointedTo(const Trace &trace, const Release &release) {
  return llvm::none_of(trace.uses, [&](const Use &use) {
    return use.object == release.object && use.order < release.order && use.by != Use::By::Library;
  });
}

/// That no thread reads the object at `step`, its first access, in the first iteration of every
/// loop.
Verdict noThreadReads(Engine &engine, const Run &run, const Step &step) {
  Terms &terms = engine.terms;
  const llvm::ArrayRef<Step> steps = run.steps();
  // Data may say which elements are valid, but it never says so of a sum.
  const bool isUpdated = std::any_of(&step, steps.end(), [&](const Step &made) {
    return made.isUpdate &&
           (made.place == step.place || (made.object == step.object && made.offset == step.offset));
  });
  Verdict verdict = engine.samples(run).empty() ? Verdict(engine.unreached(run.launch)) : tried;
  for (FixedLaunch &fixed : engine.samples(run)) {
    llvm::SmallVector<Term, 4> goals{withDataTests(terms, fixed(step.when), isUpdated)};
    for (const Step &loop : llvm::make_range(steps.begin(), &step))
      if (loop.kind == Step::Kind::LoopBegin)
        goals.push_back(terms.compare(Kind::AtMost, fixed(loop.value), 0));
    const Answer answer = engine.solve(run.launch, terms.all(goals));
    if (answer)
      return failing(fixed, {}, {fixed.threadIn(answer)})
          .under(Circumstance::UnknownValue, step.isChosenByHavoc);
    if (answer.isUnknown() || step.when->has(OnData))
      verdict = Unknown{answer.isUnknown() ? Reason::HardCondition : Reason::DataTest, step.place};
  }
  return verdict;
}

} // namespace

Decision<NoDetail> decide(Engine &engine, const UsedAlive &alive) {
  const Use &use = alive.event;
  if (!mayBothHappen(engine.terms, alive.release, use))
    return {proved};
  // Only a pointer that was taken out of a tensor can outlive it.
  if (alive.release.isToCache && llvm::none_of(alive.trace.tensorUses, [&](const TensorUse &taken) {
        return taken.buffer == alive.release.object;
      }))
    return {proved};
  // Code that is not followed may only compare or print the pointer.
  // A tensor's pointer that has not been used yet was taken for that very call.
  const bool isStillToUse = alive.release.isToCache && isOnlyPointedTo(alive.trace, alive.release);
  const Fails doubts =
      doubtsAbout(alive.trace, alive.release)
          .under(Circumstance::UnseenEffect, use.by == Use::By::Unseen && !isStillToUse);
  // It takes another tensor in between to do harm.
  return {doubts.isClear() ? under(neverUsedWhile(engine, alive.trace, use, alive.release.when),
                                   Circumstance::Practice, alive.release.isToCache)
                           : doubts};
}

Decision<NoDetail> decide(Engine &engine, const FreedOnce &once) {
  if (!mayBothHappen(engine.terms, once.earlier, once.event))
    return {proved};
  const Fails doubts = doubtsAbout(once.trace, once.earlier)
                           .under(Circumstance::UnknownValue, once.event.choice->has(OnHavoc));
  // Nothing shows that such a constructor is ever used.
  return {doubts.isClear() ? under(neverWhile(engine, once.trace, once.event, once.earlier.when),
                                   Circumstance::Practice, once.trace.entry->copiesOrMoves())
                           : doubts};
}

Decision<FreedByOriginal> decide(Engine &engine, const OutlivesOriginal &copied) {
  const ShallowCopy &copy = copied.event;
  const auto endsOriginal = [&](const CallSite &site) {
    return site.callee->isDestructor && site.callee->parameters[0]->type->element == copy.owner;
  };
  for (const Release &release : after(copied.trace.releases, copy))
    if (release.object == copy.held && anyActivation(release, endsOriginal))
      return {under(neverWhile(engine, copied.trace, release, copy.when),
                    Circumstance::UnknownValue, release.choice->has(OnHavoc)),
              {&release}};
  return {tried};
}

Decision<OneStep> decide(Engine &engine, const NotRead &fresh) {
  const Trace &trace = fresh.trace;
  const Use &use = fresh.event;
  const Object &object = *use.object;
  const Step *step = nullptr;
  Verdict verdict = Fails();
  if (use.launch) {
    step = &*llvm::find_if(use.launch->run->steps,
                           [&](const Step &made) { return made.object == &object; });
    if (step->kind != Step::Kind::Read && !(step->kind == Step::Kind::Atomic && step->isUpdate))
      return {tried};
    verdict = noThreadReads(engine, {trace, *use.launch}, *step);
  } else if (use.isWrite || (use.length && use.length->is(0)) ||
             !(use.by == Use::By::Transfer ||
               (use.by == Use::By::Host && object.space == Space::Managed))) {
    return {proved};
  }
  Fails *fails = std::get_if<Fails>(&verdict);
  if (!fails)
    return {verdict};
  // An earlier iteration, or an earlier launch of the graph, may have written it.
  fails->under(Circumstance::UnknownValue, use.choice->has(OnHavoc))
      .under(Circumstance::UnseenEffect, (object.isEscaped && object.escapeOrder < use.order) ||
                                             isInLaterIteration(engine.terms, use) ||
                                             isCaptured(trace, use));
  if (fails->isClear())
    if (Verdict reached = neverWhile(engine, trace, use, use.when);
        !std::holds_alternative<Fails>(reached))
      return {reached};
  return {verdict, {step}};
}

} // namespace cudalint
