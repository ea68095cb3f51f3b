#include "engine/code/run_time_indices.h"

#include <llvm/Support/Regex.h>

namespace cudalint {
namespace {

/// By `#pragma unroll` with no count, or by a macro for it.
bool asksForUnrolling(Place loop) {
  static const llvm::Regex pragma(R"(unroll("\))?[ \t]*(//.*)?$)", llvm::Regex::IgnoreCase);
  const llvm::StringRef before =
      loop ? llvm::StringRef(loop.file->text).take_front(loop.begin).rtrim() : "";
  return pragma.match(before.substr(before.rfind('\n') + 1));
}

/// Whether the compiler replaces the loop by a copy of its body for each iteration.
bool isUnrolled(const Run &run, const Step &loop, bool isAsked) {
  constexpr Int shortLoop = 32;
  const bool isInnermost =
      std::none_of(&loop + 1, run.steps().begin() + loop.loopEnd,
                   [](const Step &step) { return step.kind == Step::Kind::LoopBegin; });
  return llvm::any_of(conjuncts(loop.when), [&](Term test) {
    return test->isComparison() && mentions(test, loop.value) &&
           !test->has(OnThread | OnBlock | OnHost | OnData) &&
           ((isInnermost && magnitude(test->value) < shortLoop) || isAsked ||
            asksForUnrolling(loop.place));
  });
}

} // namespace

llvm::DenseSet<const Variable *> arraysIndexedAtRunTime(const Analysis &analysis,
                                                        bool areLoopsUnrolled) {
  llvm::DenseSet<const Variable *> arrays;
  for (const Run &run : analysis.runs()) {
    llvm::SmallPtrSet<Term, 8> rolled;
    for (const Step &step : run.steps()) {
      if (step.kind == Step::Kind::LoopBegin && !isUnrolled(run, step, areLoopsUnrolled))
        rolled.insert(step.value);
      if (step.isAccess() && step.object && step.object->space == Space::Local &&
          (step.offset->has(OnThread | OnBlock | OnHost | OnData) ||
           llvm::any_of(rolled, [&](Term counter) { return mentions(step.offset, counter); })))
        arrays.insert(step.object->variable);
    }
  }
  return arrays;
}

} // namespace cudalint
