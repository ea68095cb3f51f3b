#pragma once

#include "engine/solve/scenario.h"

#include <llvm/ADT/SetVector.h>

namespace cudalint {

/// What a search has to settle for a question: its goal, and the facts that bear on it.
struct Problem {
  Problem(Terms &terms, const Question &question);

  /// Those that the question is about come first. The rest only decide whether it is reached.
  llvm::SmallSetVector<Term, 16> variables;
  size_t subjectCount = 0;
  llvm::SmallSetVector<Term, 16> conditions;
  /// Sizes that must equal an earlier variable, and that variable. Changed one at a time, a few
  /// such sizes undo each other without end.
  llvm::SmallMapVector<Term, Term, 4> twins;

  llvm::ArrayRef<Term> subjects() const { return variables.getArrayRef().take_front(subjectCount); }

private:
  void require(Terms &terms, Term condition);
  void addRelevantFacts(Terms &terms, const Question &question);
  void pairUp(Term condition, const Question &question);
};

} // namespace cudalint
