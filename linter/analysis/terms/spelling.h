#pragma once

#include "analysis/terms/term.h"

namespace cudalint {

/// An integer term as a programmer would write it, in the source's names. Empty if a part of it has
/// no name, or if it is too long to read.
std::string spellTerm(Term term);

} // namespace cudalint
