#include "engine/witnesses.h"

#include "engine/solve/starting_values.h"

#include "analysis/limits.h"
#include "analysis/terms/spelling.h"
#include "analysis/trace/events.h"
#include "analysis/trace/guards.h"
#include "model/words.h"

#include <llvm/ADT/Sequence.h>
#include <llvm/Support/Regex.h>

namespace cudalint {
namespace {

/// As `(n + 31) / 32 * 32` is, or a share of that.
bool isRoundedUp(Term extent) {
  bool isRounded = false;
  forEachSubterm(extent, OnHost, [&](Term part) {
    const Term dividend = part->kind == Kind::Quotient ? unwrapped((*part)[0]) : nullptr;
    isRounded |= dividend && dividend->kind == Kind::Sum && (*part)[1]->is(dividend->value + 1);
  });
  return isRounded;
}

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

bool isInMadeUpCode(const Event &step) {
  return anyActivation(step, [](const CallSite &site) { return site.callee->hasMadeUpArguments; });
}

bool hasMadeUpNumbers(const Step &step) {
  return anyActivation(step, [](const CallSite &site) { return site.callee->hasMadeUpNumbers; });
}

bool isOwnMember(const Trace &trace, Term input) {
  const llvm::StringRef root = input->name.substr(0, input->name.find_first_of(".-[("));
  return trace.entry->isMethod && !trace.entry->isLambda && input->kind == Kind::Opaque &&
         llvm::none_of(trace.entry->parameters,
                       [&](const Variable *parameter) { return parameter->name == root; });
}

bool isDataSize(Terms &terms, const Launch &launch, Term variable) {
  const auto holdsIt = [&](Term value) {
    return value && llvm::is_contained(terms.hostVariables(value), variable);
  };
  static const llvm::Regex tuning(
      "((block_?size|(block|grid)_?dim|threads(_?per_?block)?)_?[xyz]?$|ctas_per)",
      llvm::Regex::IgnoreCase);
  if (tuning.match(variable->name))
    return false;
  // A member of a record reaches the kernel without being an argument.
  const auto isUsedByKernel = [&] {
    const auto uses = [&](const Step &step) { return holdsIt(step.when) || holdsIt(step.offset); };
    static const llvm::Regex extent("\\..*(dim|size|width|len|channel|col)",
                                    llvm::Regex::IgnoreCase);
    // The kernel's steps hold the block's extents whatever they are made of.
    return (llvm::none_of(launch.block, holdsIt) || extent.match(variable->name)) &&
           (launch.run ? llvm::any_of(launch.run->steps, uses) : variable->name.contains('.'));
  };
  // Each thread has an entry of its own in a table that all blocks share.
  const auto isLengthOfTable = [&](unsigned axis) {
    return launch.run && unwrapped(launch.block[axis]) == variable &&
           llvm::any_of(launch.run->steps, [&](const Step &step) {
             return isGlobalAccess(step) && step.when->isTrue() &&
                    step.offset == terms.scale(launch.run->threadIdx[axis], step.bytes());
           });
  };
  // An element of a list whose length is open is no parameter for tuning.
  return (variable->type && variable->type->size == 8) || variable->name.ends_with("[...]") ||
         llvm::any_of(
             launch.arguments,
             [&](Term argument) { return !argument->has(OnAddress) && holdsIt(argument); }) ||
         llvm::any_of(llvm::seq(3U), isLengthOfTable) || isUsedByKernel();
}

Term sizeThatShapesBlock(Terms &terms, const Launch &launch) {
  const Term extent = unwrapped(launch.block[0]);
  const llvm::ArrayRef<Term> inputs = terms.hostVariables(extent);
  return (extent->kind == Kind::Min || extent->kind == Kind::Choice ||
          (isRoundedUp(extent) && !launch.when->has(OnHavoc))) &&
                 inputs.size() == 1 && !launch.block[1]->has(OnHost) &&
                 !launch.block[2]->has(OnHost) && inputs[0]->role == Role::Input &&
                 isSize(inputs[0]) && isDataSize(terms, launch, inputs[0])
             ? inputs[0]
             : nullptr;
}

std::string atMost(Term value, Int most, llvm::StringRef name) {
  const std::string spelled = spellTerm(value);
  return (spelled.empty() ? name.str() : spelled) + " <= " + toString(most);
}

bool isInUnknownRounds(Terms &terms, const Event &event, Term reach) {
  return llvm::any_of(terms.hostVariables(event.when), [&](Term carried) {
    return carried->role == Role::Carried && !carried->operands.empty() &&
           (*carried)[0]->role == Role::HostCounter && mentions(reach, (*carried)[0]);
  });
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
