// The model says what code does; a fix must also know where its statements begin and end.
#pragma once

#include "model/module.h"

#include <optional>

namespace cudalint {

struct Statement {
  enum class Kind : uint8_t { Simple, Block, Loop, Branch };

  Kind kind = Kind::Simple;
  Place place;             ///< With its semicolon, and any pragma before it.
  Place previous;          ///< The token before it.
  bool isBare = false;     ///< It is the body of an `if` or a loop, with no braces.
  bool isFollowed = false; ///< By the `else` or `while` of the statement that holds it.
};

/// The statements that hold `place`, from the function's body inwards. Empty if macros hide them.
std::vector<Statement> statementsAround(const Function &function, Place place);

/// The innermost of those, if it is an expression, a declaration or a jump.
std::optional<Statement> simpleStatementAt(const Function &function, Place place);

/// The statement that consists of nothing but `expression`.
std::optional<Statement> statementOf(const Function &function, Place expression);

} // namespace cudalint
