// Turns what a search found into the plain data of a verdict.
#pragma once

#include "engine/solve/fixed_launch.h"

namespace cudalint {

/// A failure that takes the scenario's values of `inputs`.
Fails failing(const Scenario &scenario, llvm::ArrayRef<Term> inputs);
/// The same in a launch, for these threads.
Fails failing(const FixedLaunch &fixed, llvm::ArrayRef<Term> inputs, std::vector<Thread> threads);
/// A failure among the threads of a block, which takes the inputs of `parts`.
Fails failingInBlock(FixedLaunch &fixed, llvm::ArrayRef<Term> parts, std::vector<Thread> threads);
/// As in "batch * heads <= 65535". A value that has no spelling is called `name`.
std::string atMost(Term value, Int most, llvm::StringRef name);

inline Fails practice() { return Fails().under(Circumstance::Practice); }

inline Unknown indexedByData(const Step &step) {
  return {Reason::DataIndex, step.place, step.place.spelling()};
}

/// Null if the witness does not show that input.
Witness::Input *shownInput(Witness &witness, Term input, Int value);
/// For an input whose value does not matter to the fault.
void leaveUnnamed(Witness &witness, Term input, Int value);

} // namespace cudalint
