#include "repro/plan.h"

#include "policy/wording.h"
#include "repro/call.h"
#include "repro/linking.h"
#include "repro/program_arguments.h"
#include "repro/symptoms.h"

#include <llvm/ADT/StringSwitch.h>

namespace cudalint {
namespace {

/// No GPU has more.
constexpr uint64_t mostBytes = uint64_t{288} << 30;

/// A finding about a function as it is written goes with a trace that runs it.
const Trace *traceOf(const Analysis &analysis, const Evidence &evidence) {
  if (evidence.site.trace)
    return evidence.site.trace;
  for (const Trace &trace : analysis.traces())
    for (const CallSite &site : trace.callSites)
      if (site.callee->extent && site.callee->extent.contains(evidence.place))
        return &trace;
  return nullptr;
}

/// A practice has none, unless the engine has run its launch to show what it leads to.
/// A layout needs none: nearly any sizes will do.
bool hasWitness(llvm::StringRef rule, const Fails &fails) {
  if (rule == "large-local-array") // It is only a cost.
    return false;
  return !fails.has(Circumstance::Practice) || fails.witness.grid[0] != 0 ||
         rule == "tensor-layout";
}

const char *whyNoWitness(llvm::StringRef rule) {
  return llvm::StringSwitch<const char *>(rule)
      .Case("large-local-array", "it is a cost, which no run shows as a fault")
      .Case("missing-device-guard", "the fault takes two GPUs")
      .Case("inconsistent-access", "the code contradicts itself, but no input is known that fails")
      .Case("narrow-type", "it spoils some values, which only a test of the results shows")
      .Default("it is a hazard, with no witness of a fault");
}

bool makesHandle(const Trace &trace, Place place) {
  return llvm::any_of(trace.allocations, [&](const Allocation &made) {
    return made.place == place && made.object->allocator == Allocator::Handle;
  });
}

void addAllocations(Situation &situation, Recipe &recipe) {
  Int bytes = recipe.bytes;
  for (const Allocation &made : situation.trace.allocations)
    if (made.object->space != Space::Host && situation.happens(made) &&
        llvm::none_of(
            situation.terms.hostVariables(made.object->size ? made.object->size : made.when),
            [](Term variable) { return variable->has(OnHavoc); }))
      if (const Int size = situation.valueOf(made.object->size); size > 0 && size < INT64_MAX)
        bytes += size;
  recipe.bytes = static_cast<uint64_t>(std::min<Int>(bytes, INT64_MAX));
}

void refuseUnsetInputs(const Situation &situation, const llvm::DenseSet<Term> &settable,
                       Recipe &recipe) {
  for (const Term input : situation.evidence.fails.inputs)
    if (recipe.obstacle.empty() && !settable.contains(input) && input->role != Role::HostCounter)
      recipe.obstacle = text("the fault depends on {0}, which a repro cannot set",
                             input->name.empty() ? "a value" : text("'{0}'", input->name));
}

} // namespace

Recipe planRepro(const Analysis &analysis, llvm::StringRef rule, const Evidence &evidence) {
  const Fails &fails = evidence.fails;
  if (!hasWitness(rule, fails))
    return {.obstacle = whyNoWitness(rule)};
  const Trace *trace = traceOf(analysis, evidence);
  if (!trace || (trace->entry->isKernel && trace->launches.empty()))
    return {.obstacle = "no function in this file was seen to lead there"};
  if (rule == "device-memory-leak" && makesHandle(*trace, evidence.site.place))
    return {.obstacle = "what leaks is a handle, and the leak check counts memory"};
  Recipe recipe{.obstacle = "", .source = analysis.module().files.front().path};
  Situation situation(analysis.terms, *trace, rule, evidence);
  if (!trace->entry->isMain()) {
    refuseUnsetInputs(situation, planCall(situation, recipe), recipe);
  } else {
    situation.complete({}, {});
    refuseUnsetInputs(situation, planCommandLine(situation, recipe), recipe);
    if (fails.has(Circumstance::TakesData))
      recipe.cautions.emplace_back("The fault takes certain data, and the program makes its own.");
    if (fails.has(Circumstance::Practice) && recipe.obstacle.empty() && fails.inputs.empty())
      recipe.obstacle = "the program's own sizes may not lead to the fault";
  }
  recipe.symptom = symptomOf(rule, situation);
  if (recipe.symptom.output == hostOverflow)
    recipe.flags = {"-Xcompiler=-fsanitize=signed-integer-overflow",
                    "-Xcompiler=-fno-sanitize-recover=all"};
  else
    addAllocations(situation, recipe);
  if (recipe.obstacle.empty() && recipe.bytes > mostBytes)
    recipe.obstacle = "its witness needs " + amountOf(recipe.bytes) + " of GPU memory";
  if (!recipe.obstacle.empty())
    return {.obstacle = recipe.obstacle};
  planLinking(analysis.program, *trace->entry, recipe);
  // C is no part of CUDA C++, so such a `main` is linked in.
  if (recipe.source.ends_with(".c"))
    recipe.otherSources.insert(recipe.otherSources.begin(), recipe.source);
  if (analysis.options.perThreadDefaultStream)
    recipe.flags.emplace_back("--default-stream=per-thread");
  return recipe;
}

} // namespace cudalint
