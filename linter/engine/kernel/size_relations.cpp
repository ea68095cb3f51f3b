#include "engine/kernel/size_relations.h"

#include "analysis/trace/events.h"
#include "engine/evidence.h"
#include "engine/solve/starting_values.h"
#include "engine/solve/vector_sizes.h"
#include "engine/witnesses.h"

#include <llvm/ADT/SetVector.h>

namespace cudalint {

Claim SizeRelations::claim(FixedLaunch &fixed, const Step &step, const Variables &allOfReach,
                           Variables &inputs) {
  const Object &object = *step.object;
  Variables reach = inTermsOf(inputs, allOfReach);
  const Variables modes = fixed.scenario.valueOf(object.size) <= step.bytes()
                              ? flagsThatFixSize(fixed, object)
                              : Variables();
  // A flag may go either way, whatever the sizes are.
  const auto isFreeFlag = [&](Term input) {
    return isFlag(input) && !inputs.empty() && !llvm::is_contained(inputs, input);
  };
  const Variables flags(llvm::make_filter_range(reach, isFreeFlag));
  llvm::erase_if(reach, isFreeFlag);
  const bool isStated = areCompared(reach, inputs, object) || isDefinedBy(inputs, reach) ||
                        (!modes.empty() && !anyHas(reach, OnHavoc | OnCarried)) ||
                        (!object.isOutside && areCrossed(terms, trace, launch, reach, inputs));
  // Of a caller's buffer, the flag may say how large it is.
  const Claim claim = isStated                             ? Claim::Yes
                      : object.isOutside && !flags.empty() ? Claim::No
                                                           : claimAbout(reach, inputs);
  llvm::append_range(inputs, flags);
  if (isStated)
    llvm::append_range(inputs, llvm::concat<const Term>(reach, modes));
  return claim;
}

Variables SizeRelations::inTermsOf(llvm::ArrayRef<Term> size, const Variables &reach) {
  if (isSubset(reach, size))
    return reach;
  if (!equalities) {
    equalities.emplace(vectorSizesOf(terms, trace, launch));
    llvm::copy_if(checksBefore(trace, launch), std::back_inserter(*equalities),
                  [](Term test) { return test->kind == Kind::Equals; });
  }
  llvm::SmallSetVector<Term, 8> replaced;
  for (const Term input : reach) {
    const auto *same = llvm::find_if(size, [&](Term other) {
      return input->role == Role::Input && other->role == Role::Input &&
             llvm::is_contained(*equalities, terms.equal(input, other));
    });
    replaced.insert(same == size.end() || llvm::is_contained(size, input) ? input : *same);
  }
  return {replaced.begin(), replaced.end()};
}

bool SizeRelations::isDefinedBy(llvm::ArrayRef<Term> size, llvm::ArrayRef<Term> reach) {
  const auto isInput = [](Term variable) { return variable->role == Role::Input; };
  if (!equalities || isSubset(reach, size) ||
      !llvm::all_of(llvm::concat<const Term>(size, reach), isInput))
    return false;
  return llvm::any_of(*equalities, [&](Term test) {
    const llvm::ArrayRef<Term> related = terms.hostVariables(test);
    const auto isDefined = [&](Term own) { return magnitude(coefficientOf((*test)[0], own)) == 1; };
    const auto isInvolved = [&](Term variable) {
      return llvm::is_contained(size, variable) || llvm::is_contained(reach, variable);
    };
    if (llvm::none_of(size, isDefined) || !llvm::all_of(related, isInvolved))
      return false;
    // An extent that the test leaves out must be one of both.
    return llvm::all_of(llvm::concat<const Term>(size, reach), [&](Term variable) {
      return llvm::is_contained(related, variable) ||
             (llvm::is_contained(size, variable) && llvm::is_contained(reach, variable));
    });
  });
}

bool SizeRelations::areCompared(llvm::ArrayRef<Term> reach, llvm::ArrayRef<Term> size,
                                const Object &object) {
  // Any GPU may run the code, unless that asks which it is.
  const auto picksGpu = [&](Term test) {
    return llvm::any_of(terms.hostVariables(test), [](Term each) { return each->name == "major"; });
  };
  if (reach.size() == 1 && size.empty())
    return (countsMultiprocessors(reach[0]) &&
            llvm::none_of(checksBefore(trace, launch), picksGpu)) ||
           (object.variable && capacityFor(trace, launch, reach[0])) ||
           (object.space == Space::Shared && reach[0] == sizeThatShapesBlock(terms, launch));
  const auto isNot = [](llvm::ArrayRef<Term> others) {
    return [others](Term input) { return !llvm::is_contained(others, input); };
  };
  const Variables extra(llvm::make_filter_range(reach, isNot(size)));
  const Variables spare(llvm::make_filter_range(size, isNot(reach)));
  if (extra.size() != 1 || spare.size() > 1 ||
      !llvm::all_of(llvm::concat<const Term>(reach, size),
                    [](Term input) { return input->role == Role::Input; }))
    return false;
  const auto relates = [&](Term test, Term own) {
    if (test->isInequality())
      return summandsOf(test->operands[0]).size() == 2 && size.size() == 1 && reach.size() == 1 &&
             coefficientOf((*test)[0], extra[0]) != 0 &&
             coefficientOf((*test)[0], extra[0]) == -coefficientOf((*test)[0], own);
    return test == terms.compare(Kind::Equals, terms.remainder(extra[0], own), 0);
  };
  return llvm::any_of(checksBefore(trace, launch), [&](Term test) {
    return llvm::any_of(spare.empty() ? size : llvm::ArrayRef(spare),
                        [&](Term own) { return relates(test, own); });
  });
}

Variables SizeRelations::flagsThatFixSize(FixedLaunch &fixed, const Object &object) {
  Substitution mode(terms);
  for (const auto &[variable, value] : fixed.scenario.values())
    if (isFlag(variable))
      mode.set(variable, terms.number(value));
  Variables flags;
  const Term size = mode(object.size);
  if (size->isConstant())
    llvm::copy_if(terms.hostVariables(object.size), std::back_inserter(flags), isFlag);
  else if (const llvm::ArrayRef<Term> counts = terms.hostVariables(size); counts.size() == 1)
    for (const Term test : checksBefore(trace, launch))
      if (mode(test) == terms.compare(Kind::Equals, counts[0], 1))
        llvm::copy_if(terms.hostVariables(test), std::back_inserter(flags), isFlag);
  return flags;
}

} // namespace cudalint
