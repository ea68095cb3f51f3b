// Copies of a template's code that no run can get to, and that are therefore no entry points.
#pragma once

#include "analysis/program.h"

#include <llvm/ADT/DenseSet.h>

namespace cudalint {

/// A dispatch macro copies its lambda for each type, and a test of a template's arguments still
/// instantiates the calls in the arm that it rules out. Where one copy has run, such others are
/// dead, and so are the instantiations that they call in place of the ones that ran.
std::vector<const Function *> casesNotTaken(Program &program,
                                            const llvm::DenseSet<const Function *> &reached);

} // namespace cudalint
