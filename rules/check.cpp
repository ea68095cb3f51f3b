#include "rules/check.h"

#include "rules/support/findings.h"

namespace cudalint {

CheckResult checkModule(const Module &module, llvm::ArrayRef<const Rule *> rules,
                        const Options &options, Neighbours &neighbours) {
  Analysis analysis(module, options, neighbours);
  CheckResult result;
  for (const Rule *rule : rules) {
    Findings findings(*rule, module);
    analysis.isolate([&] { rule->check(analysis, findings); });
    llvm::move(findings.take(), std::back_inserter(result.findings));
  }
  result.coverage = analysis.coverage();
  return result;
}

void dumpTraces(const Module &module, const Options &options, Neighbours &neighbours,
                llvm::raw_ostream &out) {
  const Analysis analysis(module, options, neighbours);
  for (const Trace &trace : analysis.traces())
    dumpTrace(trace, out);
}

} // namespace cudalint
