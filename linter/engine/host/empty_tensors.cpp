#include "engine/host/empty_tensors.h"

#include "analysis/trace/events.h"
#include "model/words.h"

namespace cudalint {
namespace {

auto countsIn(const Trace &trace) {
  return llvm::concat<const Term>(trace.rowCounts, trace.elementCounts);
}

bool isZeroWith(Terms &terms, Term term, Term count, Int value) {
  return substitute(terms, term, count, terms.number(value))->is(0);
}

/// All at once, since the code may test one tensor in place of another that is as long.
Substitution withEmptyTensors(Terms &terms, const Trace &trace) {
  Substitution empty(terms);
  for (const Term count : countsIn(trace))
    if (count->isVariable())
      empty.set(count, terms.number(0));
  return empty;
}

/// The launches that are skipped when a count is 0, by their file and the count's last name.
struct SkippedLaunches {
  explicit SkippedLaunches(const Analysis &analysis) {
    for (const Trace &trace : analysis.traces())
      for (const Launch &launch : trace.launches)
        for (const Term test : conjuncts(launch.when))
          if (test->isComparison() && magnitude(test->value) <= 1)
            for (const Term count : analysis.terms.hostVariables(test))
              if (llvm::is_contained(countsIn(trace), count) &&
                  isZeroWith(analysis.terms, test, count, 0))
                first.try_emplace({launch.place.file, lastNameOf(count->name)}, Run{trace, launch});
  }

  std::map<std::pair<const SourceFile *, llvm::StringRef>, Run> first;
};

} // namespace

Term untestedEmptyCount(Terms &terms, const Trace &trace, const Launch &launch, Term blocks) {
  for (const Term input : terms.hostVariables(blocks)) {
    // A table of offsets has one entry more than there is work, and is never empty.
    if (input->role != Role::Input || !llvm::is_contained(countsIn(trace), input) ||
        !isZeroWith(terms, blocks, input, 0) || isZeroWith(terms, blocks, input, 1))
      continue;
    Substitution empty = withEmptyTensors(terms, trace);
    return llvm::any_of(checksBefore(trace, launch),
                        [&](Term test) { return empty(test)->isFalse(); })
               ? nullptr
               : input;
  }
  return nullptr;
}

Place siblingThatSkipsEmpty(const Analysis &analysis, const Trace &trace, const Launch &launch,
                            Term count) {
  const auto &skipped = analysis.program.derived<SkippedLaunches>(analysis).first;
  const auto found = skipped.find({launch.place.file, lastNameOf(count->name)});
  return found == skipped.end() || found->second.trace.entry->place == trace.entry->place ||
                 found->second.launch.place == launch.place
             ? Place()
             : found->second.launch.place;
}

} // namespace cudalint
