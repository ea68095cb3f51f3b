#pragma once

#include "analysis/trace/trace.h"

#include <llvm/Support/raw_ostream.h>

namespace cudalint {

void dumpTrace(const Trace &trace, llvm::raw_ostream &out);

} // namespace cudalint
