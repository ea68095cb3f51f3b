#include "engine/evidence.h"

#include "analysis/trace/events.h"
#include "analysis/trace/guards.h"
#include "engine/solve/starting_values.h"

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

} // namespace

bool isInMadeUpCode(const Event &step) {
  return anyActivation(step, [](const CallSite &site) { return site.callee->hasMadeUpArguments; });
}

bool hasMadeUpNumbers(const Step &step) {
  return anyActivation(step, [](const CallSite &site) { return site.callee->hasMadeUpNumbers; });
}

bool isOwnMember(const Trace &trace, Term input) {
  const auto isOfParameter = [&](llvm::StringRef name) {
    const llvm::StringRef root = name.substr(0, name.find_first_of(".-[("));
    return llvm::any_of(llvm::drop_begin(trace.entry->parameters),
                        [&](const Variable *parameter) { return parameter->name == root; });
  };
  // An input may go by the name of the local that it was put in.
  const Object *source = trace.sources.cells.lookup(input).object;
  return trace.entry->isMethod && !trace.entry->isLambda && input->kind == Kind::Opaque &&
         !isOfParameter(input->name) && !(source && isOfParameter(source->name));
}

bool isDataSize(Terms &terms, const Launch &launch, Term variable) {
  const auto holdsIt = [&](Term value) {
    return value && llvm::is_contained(terms.hostVariables(value), variable);
  };
  static const llvm::Regex tuning(
      "((block_?size|(block|grid)_?dim|threads(_?per_?block)?)_?[xyz]?$|ctas_per|"
      "(shm|smem|shmem|shared_?mem(ory)?)_?(sz|size|bytes)$)",
      llvm::Regex::IgnoreCase);
  static const llvm::Regex extentOfTensor(R"((size|dim|shape|extent)[([]-?[0-9]|\[\.\.\.\]$)",
                                          llvm::Regex::IgnoreCase);
  if (tuning.match(variable->name) && !extentOfTensor.match(terms.formerNameOf(variable)))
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

bool isInUnknownRounds(Terms &terms, const Event &event, Term reach) {
  return llvm::any_of(terms.hostVariables(event.when), [&](Term carried) {
    return carried->role == Role::Carried && !carried->operands.empty() &&
           (*carried)[0]->role == Role::HostCounter && mentions(reach, (*carried)[0]);
  });
}

} // namespace cudalint
