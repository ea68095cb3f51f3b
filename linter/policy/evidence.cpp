#include "policy/evidence.h"

#include "analysis/limits.h"
#include "model/words.h"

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

void markUnlikely(Finding &finding, const Evidence &evidence, const Program &program) {
  const Witness &witness = evidence.fails.witness;
  finding.unusedEntry = unusedEntryOf(program, evidence.site);
  finding.takesOddWidth = llvm::any_of(witness.inputs, isOddWidth);
  finding.takesHugeGrid = std::max(witness.grid[1], witness.grid[2]) > mostBlocks[1];
}

void markSpareInstantiation(Finding &finding, const Evidence &evidence, Program &program) {
  // With its arguments, the name is one that no other file holds.
  if (finding.severity == Severity::Error && !finding.unusedEntry.empty() &&
      isInSpareInstantiation(program, evidence.site))
    finding.unusedEntry = evidence.site.trace->entry->linkName;
}

} // namespace cudalint
