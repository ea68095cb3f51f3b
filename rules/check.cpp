#include "rules/check.h"

#include "analysis/limits.h"
#include "analysis/trace/dump.h"
#include "model/words.h"
#include "policy/checks.h"
#include "policy/unit_coverage.h"
#include "repro/plan.h"

namespace cudalint {
namespace {

/// A method or a lambda may be called without its name, and a C function from another language.
std::string unusedEntryOf(const Program &program, const Site &site) {
  const Function *entry = site.trace ? site.trace->entry : nullptr;
  return entry && !entry->isMain() && !entry->isMethod && !entry->isLambda && !entry->hasCLinkage &&
                 !program.isReferenced(entry)
             ? entry->name
             : "";
}

/// Other files name the template, but each may ask for other arguments.
bool isInSpareInstantiation(Program &program, const Site &site) {
  const Function *entry = site.trace ? site.trace->entry : nullptr;
  return entry && entry->isInstantiation && program.outsideCallersOf(entry).empty() &&
         program.seesAllCallersOf(entry);
}

bool isOddWidth(const Witness::Input &input) {
  return input.value % 32 != 0 && isWidthOfModel(lastNameOf(input.name));
}

} // namespace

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
        finding.unusedEntry = unusedEntryOf(program, evidence.back().site);
        const Witness &witness = evidence.back().fails.witness;
        finding.takesOddWidth = llvm::any_of(witness.inputs, isOddWidth);
        finding.takesHugeGrid = std::max(witness.grid[1], witness.grid[2]) > mostBlocks[1];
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
    // With its arguments, the name is one that no other file holds.
    if (finding.severity == Severity::Error && !finding.unusedEntry.empty() &&
        isInSpareInstantiation(program, failure.site))
      finding.unusedEntry = failure.site.trace->entry->linkName;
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
