#include "engine/witnesses.h"

#include "analysis/limits.h"
#include "analysis/terms/spelling.h"
#include "engine/evidence.h"
#include "engine/solve/starting_values.h"
#include "model/words.h"

namespace cudalint {
namespace {

/// Under an unknown cap, such as the device's, a size shapes the block as long as it is the lesser.
Term sizeThatExplainsBlock(FixedLaunch &fixed) {
  const Launch &launch = *fixed.launch;
  const Term extent = unwrapped(launch.block[0]);
  if (extent->kind == Kind::Min && !launch.block[1]->has(OnHost) && !launch.block[2]->has(OnHost))
    for (const Term size : llvm::map_range(extent->operands, unwrapped))
      if (size->role == Role::Input && isDataSize(*fixed.terms, launch, size) &&
          fixed.scenario.valueOf(size) == fixed.block[0])
        return size;
  // Less than a warp's worth of vectors is no size that callers pass.
  return fixed.block[0] >= lanesPerWarp ? sizeThatShapesBlock(*fixed.terms, launch) : nullptr;
}

/// Where the way to an input is long, the variable that holds it is the better name.
std::string nameInWitness(Term input) {
  const llvm::StringRef name = input->name;
  if (isSizeOfUnknownType(input))
    return "";
  const bool isRoundabout = name.empty() || name.starts_with("[") || name.contains("...") ||
                            name.contains(").") || name.contains('?') || isInnerMember(name);
  if (isRoundabout && !input->holder.empty())
    return input->holder.str();
  return name.starts_with("[") ? "" : name.str();
}

} // namespace

std::string atMost(Term value, Int most, llvm::StringRef name) {
  const std::string spelled = spellTerm(value);
  return (spelled.empty() ? name.str() : spelled) + " <= " + toString(most);
}

Witness::Input *shownInput(Witness &witness, Term input, Int value) {
  const auto named = llvm::find_if(witness.inputs, [&](const Witness::Input &other) {
    return other.name == nameInWitness(input) && other.value == value;
  });
  return named == witness.inputs.end() ? nullptr : &*named;
}

void leaveUnnamed(Witness &witness, Term input, Int value) {
  if (const Witness::Input *shown = shownInput(witness, input, value)) {
    witness.inputs.erase(witness.inputs.begin() + (shown - witness.inputs.data()));
    witness.isExample = true;
  }
}

Fails failing(const Scenario &scenario, llvm::ArrayRef<Term> inputs) {
  Fails fails;
  llvm::append_range(fails.values, scenario.values());
  fails.inputs = inputs;
  for (const auto &[variable, value] : scenario.values())
    if (llvm::is_contained(inputs, variable) && !variable->isRealVariable())
      fails.witness.inputs.push_back({nameInWitness(variable), value});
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
  Variables inputs = fixed.scenario.inputsOf(parts);
  const Term size = sizeThatExplainsBlock(fixed);
  if (size && !llvm::is_contained(inputs, size))
    inputs.push_back(size);
  // A kernel may well count on the block size that its one caller passes.
  return failing(fixed, inputs, std::move(threads))
      .under(Circumstance::UnknownBlock,
             !size && !fixed.scenario.inputsOf(fixed.launch->block).empty())
      .under(Circumstance::UnknownValue, anyHas(inputs, OnHavoc));
}

} // namespace cudalint
