#include "engine/witnesses.h"

#include "analysis/terms/spelling.h"
#include "analysis/trace/events.h"

namespace cudalint {

bool isInMadeUpCode(const Step &step) {
  return anyActivation(step, [](const CallSite &site) { return site.callee->hasMadeUpArguments; });
}

bool isOwnMember(const Trace &trace, Term input) {
  const llvm::StringRef root = input->name.substr(0, input->name.find_first_of(".-[("));
  return trace.entry->isMethod && !trace.entry->isLambda && input->kind == Kind::Opaque &&
         llvm::none_of(trace.entry->parameters,
                       [&](const Variable *parameter) { return parameter->name == root; });
}

std::string atMost(Term value, Int most, llvm::StringRef name) {
  const std::string spelled = spellTerm(value);
  return (spelled.empty() ? name.str() : spelled) + " <= " + toString(most);
}

Fails failing(const Scenario &scenario, llvm::ArrayRef<Term> inputs) {
  Fails fails;
  llvm::append_range(fails.values, scenario.values());
  fails.inputs = inputs;
  for (const auto &[variable, value] : scenario.values())
    if (llvm::is_contained(inputs, variable) && !variable->isRealVariable())
      fails.witness.inputs.push_back(
          {variable->name.starts_with("[") ? "" : variable->name.str(), value});
  return fails.under(Circumstance::TakesInput, !inputs.empty());
}

Fails failing(const FixedLaunch &fixed, llvm::ArrayRef<Term> inputs, std::vector<Thread> threads) {
  Fails fails = failing(fixed.scenario, inputs);
  fails.witness.grid = fixed.grid;
  fails.witness.block = fixed.block;
  fails.witness.threads = std::move(threads);
  return fails;
}

Fails failingInBlock(FixedLaunch &fixed, llvm::ArrayRef<Term> parts, std::vector<Thread> threads) {
  const Variables inputs = fixed.scenario.inputsOf(parts);
  // A kernel may well count on the block size that its one caller passes.
  return failing(fixed, inputs, std::move(threads))
      .under(Circumstance::UnknownBlock, !fixed.scenario.inputsOf(fixed.launch->block).empty())
      .under(Circumstance::UnknownValue, anyHas(inputs, OnHavoc));
}

} // namespace cudalint
