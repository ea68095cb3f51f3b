// The source's own expressions, to be written a second time in a check.
#pragma once

#include "analysis/program.h"

namespace cudalint {

/// An integer expression that has no effects.
struct Expression {
  /// How tightly its outermost operator binds. `Loose` is no tighter than a comparison.
  enum class Binding : uint8_t { Loose, Arithmetic, Product, Tight };

  std::string text; ///< On one line.
  Binding binding = Binding::Tight;
  bool isWide = false; ///< It has 64 bits.

  /// With brackets, unless it binds at least so tightly.
  std::string within(Binding least) const { return binding >= least ? text : "(" + text + ")"; }
};

Expression::Binding bindingOf(const Node &node);

/// Nothing unless it is an integer, and evaluating it twice changes nothing.
std::optional<Expression> repeatable(Program &program, const Node &node);
/// The same, for a member of the record that `record` names or returns.
std::optional<Expression> repeatableMember(Program &program, const Node &record,
                                           llvm::StringRef member);

/// Their product, which is computed in 64 bits. There is at least one.
std::string wideProduct(llvm::ArrayRef<Expression> factors, llvm::StringRef wideType);
/// The same, but with no cast where nothing is multiplied. It binds tighter than a comparison.
std::string productOf(llvm::ArrayRef<Expression> factors, llvm::StringRef wideType);

} // namespace cudalint
