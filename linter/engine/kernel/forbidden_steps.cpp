// Steps that no thread may get to: an assert that fails, and shared memory that was not given.
#include "analysis/trace/events.h"
#include "engine/kernel/no_thread.h"
#include "engine/witnesses.h"

namespace cudalint {
namespace {

/// Whether a region that `#if` left out is in the function, or is another version of it.
bool isVariantOf(Place region, Place function) {
  if (region.file != function.file)
    return false;
  const auto [first, second] = std::minmax(region, function);
  return function.contains(region) ||
         (region.text().contains("__global__") &&
          Place{region.file, first.end, second.begin}.text().find_first_of(";}") ==
              llvm::StringRef::npos);
}
bool hasOtherBuild(const Module &module, const Step &step) {
  return anyActivation(step, [&](const CallSite &site) {
    // The regions of a function in another file are not this module's.
    return site.callee->extent.text().contains("__CUDA_ARCH__") ||
           llvm::any_of(module.skippedRegions,
                        [&](Place region) { return isVariantOf(region, site.callee->extent); });
  });
}

Decision<OneStep> assertHolds(Engine &engine, const Run &run, const Step &step) {
  const Term fails = engine.terms.both(step.when, engine.terms.negate(step.value));
  const auto describe = [&](FixedLaunch &fixed, const Answer &answer) {
    const Variables inputs =
        fixed.scenario.inputsOf({fails, fails->has(OnBlock) ? run.launch.grid[0] : nullptr});
    return failing(fixed, inputs, {fixed.threadIn(answer)})
        .under(Circumstance::UnknownValue, anyHas(inputs, OnHavoc))
        .under(Circumstance::UnreachableMarker,
               step.value->isFalse() &&
                   (!inputs.empty() || hasOtherBuild(engine.analysis.module(), step)));
  };
  return noThread(engine, run, step, [&](FixedLaunch &fixed) { return fixed(fails); }, describe);
}

} // namespace

Decisions<OneStep> decide(Engine &engine, const AssertsHold &run) {
  if (run.launch.isSynthetic)
    return {{Unknown{Reason::NoLaunch}}};
  Decisions<OneStep> decisions;
  for (const Step &step : run.steps())
    if (step.kind == Step::Kind::Assert)
      decisions.push_back(assertHolds(engine, run, step));
  return decisions;
}

Decisions<OneStep> decide(Engine &engine, const SharedGiven &run) {
  Decisions<OneStep> decisions;
  const Object *shared = run.launch.run->dynamicShared;
  if (!shared || run.launch.isSynthetic || !run.launch.sharedBytes->is(0))
    return decisions;
  for (const Step &step : run.steps())
    if (step.isAccess() && step.object == shared &&
        (decisions.empty() || !decisions.back().isClearFailure()))
      decisions.push_back(noThread(
          engine, run, step,
          [&](FixedLaunch &fixed) { return asEvidence(engine.terms, fixed(step.when)); },
          [&](FixedLaunch &fixed, const Answer &answer) {
            return failing(fixed, {}, {fixed.threadIn(answer)})
                .under(Circumstance::UnknownValue, step.when->has(OnHavoc));
          }));
  return decisions;
}

} // namespace cudalint
