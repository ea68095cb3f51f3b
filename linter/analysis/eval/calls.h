#pragma once

#include "analysis/eval/part.h"

namespace cudalint {

/// One activation of a function.
struct Frame {
  const Function *function = nullptr;
  Frame *caller = nullptr;
  Term entry = nullptr;
  Object *result = nullptr;
  bool isResultDropped = false;
  unsigned lifetimesBefore = 0; ///< The machine's count at its start.
  llvm::SmallDenseMap<const Variable *, Object *, 16> locals;
};

class Calls : EvaluatorPart {
public:
  using EvaluatorPart::EvaluatorPart;

  Term call(const Node &node);
  Term callIndirect(const Node &node);
  /// Evaluates a function's body in `callee`, and yields its result.
  Term enter(const Function *function, llvm::ArrayRef<Term> arguments, Place place, Frame &callee);

  /// Evaluates an expression whose value nothing looks at.
  Term evaluateDropped(const Node &node);

  Frame *frame = nullptr;

private:
  Term invoke(const Function *function, llvm::ArrayRef<Term> arguments, const Node &node,
              llvm::ArrayRef<Node> operands);
  bool isWorthFollowing(const Function *function, llvm::ArrayRef<Term> arguments,
                        llvm::ArrayRef<Node> operands);
  bool isTooDear(const Function *function);
  void nameAfterGetter(Term result, const Function &getter, Place call);
  bool mayRecurse(const Function *function);

  unsigned callDepth = 0;
  const Node *dropped = nullptr;
};

} // namespace cudalint
