// The baseline file: a line that gives its version, then a finding or a kernel a line, so that it
// reads well in a diff and merges as any text does.
#pragma once

#include "report/known/identity.h"

#include <llvm/Support/Error.h>

namespace cudalint {

std::string baselineText(std::vector<Identity> entries);

/// An error starts with the line, as in "3: expected".
llvm::Expected<std::vector<Identity>> parseBaseline(llvm::StringRef text);

} // namespace cudalint
