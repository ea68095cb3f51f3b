// The model says what code does; a fix must also know where its statements begin and end.
#pragma once

#include "model/module.h"

#include <optional>

namespace cudalint {

struct Statement {
  enum class Kind : uint8_t { Simple, Block, Loop, Branch };

  Kind kind = Kind::Simple;
  Place place;                  ///< With its semicolon, and any pragma before it.
  Place previous;               ///< The token before it.
  bool isBare = false;          ///< It is the body of an `if` or a loop, with no braces.
  bool isFollowed = false;      ///< By the `else` or `while` of the statement that holds it.
  std::optional<size_t> holder; ///< That statement's number in its function.
};

/// Those of one function. It has none if macros hide them.
class Statements {
public:
  explicit Statements(const Function &function);

  /// Those that hold `place`, from the function's body inwards.
  std::vector<Statement> around(Place place) const;
  /// The innermost of those, if it is an expression, a declaration or a jump.
  std::optional<Statement> simpleAt(Place place) const;
  /// The one that consists of nothing but `expression`.
  std::optional<Statement> of(Place expression) const;

private:
  std::vector<Statement> all; ///< In the order of their starts.
};

} // namespace cudalint
