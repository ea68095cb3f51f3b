// Which inputs and which code a witness may rest on.
#pragma once

#include "analysis/terms/terms.h"
#include "analysis/trace/trace.h"

namespace cudalint {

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

} // namespace cudalint
