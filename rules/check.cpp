#include "rules/check.h"

#include "analysis/trace/dump.h"
#include "policy/checks.h"
#include "policy/unit_coverage.h"
#include "repro/plan.h"

namespace cudalint {

CheckResult checkModule(const Module &module, llvm::ArrayRef<const Rule *> rules,
                        const Options &options, Neighbours &neighbours) {
  Program program(module, neighbours);
  Terms terms;
  const Analysis analysis(program, terms, options);
  Engine engine(analysis);
  Ledger ledger(options);
  CheckResult result;
  std::vector<Evidence> evidence;
  const auto run = [&](const Rule *rule) {
    Findings findings(rule->id);
    Checks checks(engine, ledger, findings);
    rule->check(checks);
    if (llvm::is_contained(rules, rule))
      for (Finding &finding : findings.take(module)) {
        evidence.push_back(findings.evidenceFor(finding));
        markUnlikely(finding, evidence.back(), program);
        result.findings.push_back(std::move(finding));
      }
  };
  // The searches share budgets and what they learn, so the default rules all run, and in one order.
  // The others search for nothing.
  for (const Rule *rule : allRules())
    if (!rule->optIn)
      run(rule);
  for (const Rule *rule : rules)
    if (rule->optIn)
      run(rule);
  result.coverage = coverageOf(engine, ledger);
  // Last, so that these searches change no finding.
  for (const auto [finding, failure] : llvm::zip(result.findings, evidence)) {
    markSpareInstantiation(finding, failure, program);
    if (options.plansRepros)
      finding.recipe = planRepro(analysis, finding.rule, failure);
  }
  return result;
}

void dumpTraces(const Module &module, const Options &options, Neighbours &neighbours,
                llvm::raw_ostream &out) {
  Program program(module, neighbours);
  Terms terms;
  const Analysis analysis(program, terms, options);
  for (const Trace &trace : analysis.traces())
    dumpTrace(trace, out);
}

} // namespace cudalint
