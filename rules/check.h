#pragma once

#include "analysis/neighbours.h"
#include "analysis/options.h"
#include "model/coverage.h"
#include "model/finding.h"
#include "model/module.h"
#include "rules/rule.h"

#include <llvm/Support/raw_ostream.h>

#include <vector>

namespace cudalint {

struct CheckResult {
  std::vector<Finding> findings;
  UnitCoverage coverage;
};

/// Gives the findings of `rules`, and a coverage that does not depend on which those are.
CheckResult checkModule(const Module &module, llvm::ArrayRef<const Rule *> rules,
                        const Options &options, Neighbours &neighbours);

/// Prints what the rules would read, for people who debug one.
void dumpTraces(const Module &module, const Options &options, Neighbours &neighbours,
                llvm::raw_ostream &out);

} // namespace cudalint
