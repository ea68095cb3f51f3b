// Branches and jumps. A jump takes its condition away from the path condition, and gives it back
// where it lands.
#pragma once

#include "analysis/eval/part.h"

namespace cudalint {

struct Jump {
  enum Label : int8_t { Return = -1, Throw = -2, Trap = -3 };

  int64_t label = 0;
  Term when = nullptr;
  const Node *thrown = nullptr;
};

class Control : EvaluatorPart {
public:
  using EvaluatorPart::EvaluatorPart;

  Term branch(Term condition, llvm::function_ref<Term()> then,
              llvm::function_ref<Term()> otherwise);
  void jump(int64_t label, Term condition, const Node *thrown = nullptr);
  /// Lets the jumps to `label` made since `firstJump` rejoin. Other jumps stay on their way.
  void land(int64_t label, size_t firstJump, Term entry);
  /// Evaluates code that is in no scope, such as a global's initializer.
  void evaluateUnscoped(const Node &node);

  Term choose(const Node &node);
  Term scope(const Node &node);
  void defer(const Node &node);
  void labeled(const Node &node);
  void switchOn(const Node &node);
  void returnFrom(const Node &node);
  void attempt(const Node &node);
  void raise(const Node &node);

  std::vector<Jump> jumps; ///< Those that have not landed yet.

private:
  struct Cleanups {
    bool isFullExpression = false;
    llvm::SmallVector<std::pair<const Node *, Term>, 2> deferred;
  };

  bool isIgnoredFailure(Term result);

  std::vector<Cleanups> scopes;
  size_t startOfArm = 0; ///< The memory's mark where the innermost branch was taken.
  unsigned tryDepth = 0;
};

} // namespace cudalint
