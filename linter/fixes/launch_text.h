// A launch as it is written. A check just before it that repeats its own expressions needs no name
// that is not in scope, sees the same values, and is right for each instantiation.
#pragma once

#include "analysis/trace/trace.h"
#include "fixes/expressions.h"
#include "fixes/statements.h"

namespace cudalint {

class LaunchText {
public:
  /// Nothing unless it is a statement of host code that no macro's body supplies.
  static std::optional<LaunchText> of(Program &program, const Launch &launch);

  std::optional<Expression> grid(size_t axis) const { return extent(1, axis); }
  std::optional<Expression> block(size_t axis) const { return extent(2, axis); }
  std::optional<Expression> sharedBytes() const { return operand(hasChevrons() ? 3 : 4); }
  std::optional<Expression> argument(size_t index) const {
    return hasChevrons() ? operand(5 + index) : std::nullopt;
  }
  /// Otherwise it is a call such as `cudaLaunchKernel`, and the statement may use its status.
  bool hasChevrons() const { return node->op == Op::Launch; }

  Statement statement;

private:
  LaunchText(Program &program, const Node &node, const Statement &statement)
      : statement(statement), program(&program), node(&node) {}

  std::optional<Expression> operand(size_t index) const;
  std::optional<Expression> extent(size_t index, size_t axis) const;

  Program *program;
  const Node *node;
};

/// The statement that holds `place`, if it evaluates nothing before that and does so in any case.
std::optional<Statement> statementStartingWith(Program &program, const Function &function,
                                               Place place);

} // namespace cudalint
