// What the command line says about fixes.
#pragma once

#include "project/run/apply_fixes.h"

#include <llvm/Support/raw_ostream.h>

namespace cudalint {

void printFixOutcome(const FixOutcome &outcome, llvm::StringRef currentFolder,
                     llvm::raw_ostream &out);

void printPatch(const FixPlan &plan, Sources &sources, llvm::StringRef currentFolder);

/// Says how many findings have a fix, and which options apply it.
void printFixable(const Report &report, Sources &sources, llvm::raw_ostream &out);

} // namespace cudalint
