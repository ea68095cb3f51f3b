// What a 32-bit index is made of.
#pragma once

#include "analysis/terms/terms.h"
#include "analysis/trace/trace.h"

namespace cudalint {

/// Whether a block's index or a loaded one is a factor of it, rather than something to choose by.
bool growsWithPlace(Term value);

bool isFromFlatIndex(const NarrowIndex &index);

/// Whether each block loads an integer of its own, which no size in the kernel bounds.
bool picksRowOfTable(const NarrowIndex &index);

/// Whether a block's index, rather than a value that is loaded there, is multiplied by a size.
bool growsWithBlock(Term value);

/// The expression that loads an index, if that is short.
std::string nameOfLoaded(const KernelRun &run, Term loaded);

/// The host's size that `when` holds a loaded index below, or null.
Term hostBoundOf(Terms &terms, Term loaded, Term when);
/// That the stride of the index's rows is at least the bound on its column, if both are inputs.
Term rowsLieApart(Terms &terms, const NarrowIndex &index);
/// An unsigned index is wrapped as long as its grid and its loops have no known end.
Term withoutWraps(Terms &terms, Term offset);
/// The same at any depth, for the wraps of 32 bits.
Term withoutAnyWrap(Terms &terms, Term term);

} // namespace cudalint
