// Whether code runs inside Python, where a failure must throw and never end the process.
#pragma once

#include "analysis/analysis.h"

namespace cudalint {

/// By its includes, or by its types: a header that only includes others is not in the model.
bool usesTorch(const Module &module);
/// An extension for the stable interface may not include the rest of PyTorch. Its tensors look like
/// the others in the model, so only a header that says otherwise rules it out.
bool includesClassicTorch(const Module &module);

/// Also true of a file without PyTorch's headers, if a file with them calls into it.
bool isInExtension(const Analysis &analysis, const Event &event);
/// In a destructor or a `noexcept` function, or below one.
bool mustNotThrow(const Event &site);
/// Whether a check that a fix makes up may end the process. A library's function throws instead,
/// unless it cannot: a binding that calls it may be out of sight.
bool mayAbort(const Analysis &analysis, const Event &event);

} // namespace cudalint
