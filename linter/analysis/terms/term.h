// Every value is a term: an integer, a condition (0 or 1), a pointer (an address plus an offset) or
// a real number. Terms are immutable and shared, so equal terms are the same pointer.
#pragma once

#include "analysis/terms/range.h"
#include "model/module.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/ADT/SmallVector.h>

#include <optional>

namespace cudalint {

struct Object;
struct TermNode;
using Term = const TermNode *;

enum class Kind : uint8_t {
  Constant, ///< `value`. Its operands and `shape` tell how it was computed.
  Real,     ///< The same, with the bits of a double in `value`.
  Symbol,
  Opaque,  ///< An unknown function, numbered `value`, of its operands.
  Address, ///< Of `object`.
  Code,    ///< The address of `function`.

  Sum, ///< `value` plus each operand times its coefficient.
  Product,
  Quotient, ///< Rounds towards zero.
  Remainder,
  ShiftRight,
  PowerOfTwo,
  BitAnd,
  BitOr,
  BitXor,
  Min,
  Max,
  Wrap,     ///< To `value` bits; negative for a signed type.
  Choice,   ///< condition, then, else
  RealMath, ///< `shape` is the operation.

  AtMost, ///< Its operand against `value`, as are the next three.
  AtLeast,
  Equals,
  Differs,
  And,
  Or,
};

/// How a constant came about, or which operation on real numbers a term is.
enum class Shape : uint8_t {
  Plain,
  Add,
  Subtract,
  Multiply,
  Divide,
  Remainder,
  Min,
  Max,
  Ceiling,
  Floor,
  Round,
  SquareRoot,
  Log,
  Log2,
  Power,
  Less,
  ToReal,
  ToInteger,
  SizeOfPointer,
  Status, ///< A call's success; its operand numbers the status in the trace.
};

/// What a symbol stands for decides what may be claimed about it.
enum class Role : uint8_t {
  None,
  Thread, ///< `value` is the axis, as for `Block`.
  Block,
  Counter, ///< Numbers the iterations of a loop in a kernel.
  HostCounter,
  ArgumentCount,
  Input,       ///< Takes any ordinary value: from `argv`, a file or an entry point's parameter.
  Havoc,       ///< Unknown to the host's analysis, such as an opaque call's result.
  Overwritten, ///< The same, for what code that was not followed left in memory.
  Carried,     ///< Unknown because a host loop changes it. Never evidence.
  Data,        ///< Unknown in a kernel.
  Placeholder, ///< A variable's value at the start of an iteration, while its loop is being
               ///< studied.
};

/// What a term depends on.
enum Trait : uint16_t {
  OnThreadX = 1 << 0,
  OnThread = 7 << 0,
  OnBlockX = 1 << 3,
  OnBlock = 7 << 3,
  OnCounter = 1 << 6,
  OnHost = 1 << 7, ///< Any variable of the host code, which a scenario can fix.
  OnHavoc = 1 << 8,
  OnCarried = 1 << 9,
  OnData = 1 << 10,
  OnExchange = 1 << 11, ///< Data from other threads, which may well be the same for all.
  OnPlaceholder = 1 << 12,
  OnAddress = 1 << 13,
  OnStatus = 1 << 14,
  /// The range holds for ordinary sizes only. It may spare a wrap but never decides a comparison.
  Nominal = 1 << 15,
  OnCoordinates = OnThread | OnBlock | OnCounter,
};

constexpr unsigned onThreadAxis(unsigned axis) { return unsigned{OnThreadX} << axis; }
constexpr unsigned onBlockAxis(unsigned axis) { return unsigned{OnBlockX} << axis; }

struct TermNode {
  Kind kind = Kind::Constant;
  Shape shape = Shape::Plain;
  Role role = Role::None;
  uint16_t traits = 0;
  unsigned id = 0;    ///< Counts up, and gives operands a stable order.
  unsigned depth = 0; ///< Of the tree below it.
  /// One bit for each linear form that a condition compares. With none in common, two conditions
  /// cannot simplify each other.
  uint64_t forms = 0;
  Int value = 0;
  Range range;
  llvm::ArrayRef<Term> operands;
  llvm::ArrayRef<Int> coefficients;
  mutable llvm::StringRef name;
  mutable llvm::StringRef holder; ///< The first local that an input was put in, if any.
  const Type *type = nullptr;     ///< Of a symbol or an opaque value, where known.
  Object *object = nullptr;
  const Function *function = nullptr;
  mutable Term negation = nullptr;

  Term operator[](size_t index) const { return operands[index]; }
  bool has(unsigned trait) const { return (traits & trait) != 0; }
  bool isConstant() const { return kind == Kind::Constant; }
  bool is(Int number) const { return isConstant() && value == number; }
  bool isTrue() const { return is(1); }
  bool isFalse() const { return is(0); }
  bool isComparison() const { return kind >= Kind::AtMost && kind <= Kind::Differs; }
  bool isInequality() const { return kind == Kind::AtMost || kind == Kind::AtLeast; }
  bool isCondition() const { return kind >= Kind::AtMost; }
  bool isLeaf() const { return kind <= Kind::Code; }
  bool isVariable() const { return kind == Kind::Symbol || kind == Kind::Opaque; }
  bool isRealVariable() const { return type && type->isReal(); }
  std::optional<Int> constant() const { return isConstant() ? std::optional(value) : std::nullopt; }
  /// The values that a `Wrap` yields.
  Range wrapRange() const {
    return Range::ofType(static_cast<unsigned>(magnitude(value)), value < 0);
  }
};

/// The parts of a condition that must all hold. The result may point at `condition` itself.
inline llvm::ArrayRef<Term> conjuncts(const Term &condition LLVM_LIFETIME_BOUND) {
  if (condition->kind == Kind::And)
    return condition->operands;
  return condition->isTrue() ? llvm::ArrayRef<Term>() : llvm::ArrayRef(condition);
}

/// The operands of an `Or`, or else `condition` itself, at which the result then points.
inline llvm::ArrayRef<Term> alternativesOf(const Term &condition LLVM_LIFETIME_BOUND) {
  return condition->kind == Kind::Or ? condition->operands : llvm::ArrayRef(condition);
}

/// The operands of a `Sum`, or else `term` itself, at which the result then points.
inline llvm::ArrayRef<Term> summandsOf(const Term &term LLVM_LIFETIME_BOUND) {
  return term->kind == Kind::Sum ? term->operands : llvm::ArrayRef(term);
}

/// The value before it was wrapped to a type's width.
inline Term unwrapped(Term term) { return term->kind == Kind::Wrap ? (*term)[0] : term; }

/// Visits, once each, the subterms of `term` that have one of `traits`. Leaves are not entered.
void forEachSubterm(Term term, unsigned traits, llvm::function_ref<void(Term)> visit);
/// Adds to `variables` the symbols and opaque values of `term` that have one of `traits`.
void collectVariables(Term term, unsigned traits, llvm::SmallVectorImpl<Term> &variables);
/// Whether `variable` occurs in `term`, even as an opaque value's operand.
bool mentions(Term term, Term variable);
/// Whether a value is computed from the variable, rather than chosen by it.
bool isComputedFrom(Term value, Term variable);
/// The factor of `part` where `term` is read as a sum.
Int coefficientOf(Term term, Term part);

/// The result of a term's own operation on these values of its operands. Nothing if undefined.
std::optional<Int> apply(const TermNode &term, llvm::ArrayRef<Int> operands);
/// The range of a term's own operation, given those of its operands.
Range rangeOf(const TermNode &term, llvm::ArrayRef<Range> operands);
/// Plain evaluation, with the values of the symbols, opaque values and addresses from `lookup`.
std::optional<Int> evaluate(Term term, llvm::function_ref<std::optional<Int>(Term)> lookup);

double realValue(Int bits);
Int realBits(double value);
std::string toString(Term term);

} // namespace cudalint
