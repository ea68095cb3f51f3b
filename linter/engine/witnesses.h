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

/// Whether an input is a member of the object that the entry point is a method of. Code that is
/// not in sight has worked that out.
bool isOwnMember(const Trace &trace, Term input);

/// Whether its function, or one that calls it, has made-up template arguments.
bool isInMadeUpCode(const Event &step);
/// The same, where those are more than plain types and flags.
bool hasMadeUpNumbers(const Step &step);

/// Whether a variable is the extent of some data, as opposed to a choice of how to launch.
bool isDataSize(Terms &terms, const Launch &launch, Term variable);

/// The size of the data, if the block follows that up to a cap or in steps. The launcher has then
/// said that it takes any size. Otherwise null.
Term sizeThatShapesBlock(Terms &terms, const Launch &launch);

/// Whether `reach` grows with a loop on the host, while what that loop carries from round to round
/// decides about the event. Which rounds those are is not known.
bool isInUnknownRounds(Terms &terms, const Event &event, Term reach);

/// Null if the witness does not show that input.
Witness::Input *shownInput(Witness &witness, Term input, Int value);
/// For an input whose value does not matter to the fault.
void leaveUnnamed(Witness &witness, Term input, Int value);

} // namespace cudalint
