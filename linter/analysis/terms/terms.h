#pragma once

#include "analysis/terms/term.h"

#include <array>
#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/DenseSet.h>
#include <llvm/Support/Allocator.h>
#include <map>
#include <utility>

namespace cudalint {

/// Makes terms, and simplifies them on the way. Arithmetic is on ideal integers: a machine type's
/// width enters only through `wrap`.
class Terms {
public:
  Terms();

  // terms.cpp
  Term number(Int value);
  Term truth(bool value) const { return value ? trueTerm : falseTerm; }
  /// A constant that remembers how it was computed, so that 4 can still be "1000 rounded up".
  Term shaped(Int value, Shape shape, llvm::ArrayRef<Term> operands);
  Term real(double value);
  /// A new symbol. The ranges of blocks, counters and the host's variables are nominal.
  Term symbol(Role role, llvm::StringRef name, Range range, const Type *type = nullptr,
              unsigned axis = 0);
  /// A thread's or a block's index. Launches of one shape get the same, and so share their terms.
  Term coordinate(Role role, unsigned axis, Int last);
  /// A symbol for the same thing as `loose`, with a range that really holds.
  Term tightened(Term loose, Range range);
  Term opaque(Role role, Int function, llvm::ArrayRef<Term> operands, const Type *type,
              llvm::StringRef name = "", unsigned moreTraits = 0);
  void rename(Term variable, llvm::StringRef name) {
    formerNames[variable] = std::exchange(variable->name, name.copy(arena));
  }
  /// What a variable was called before it was last renamed, such as the call that yields it.
  llvm::StringRef formerNameOf(Term variable) const { return formerNames.lookup(variable); }
  Term address(Object *object);
  Term code(const Function *function);
  /// `term`'s operation on other operands.
  Term rebuild(Term term, llvm::ArrayRef<Term> operands);
  unsigned count() const { return nextId; }
  /// The operands that were looked at since the last call.
  int64_t takeWork() { return std::exchange(work, 0); }
  /// The variables of the host that a term depends on, oldest first.
  llvm::ArrayRef<Term> hostVariables(Term term);

  // arithmetic.cpp
  Term add(Term left, Term right);
  Term add(Term left, Int right) { return linear({left}, {1}, right); }
  Term subtract(Term left, Term right);
  Term multiply(Term left, Term right);
  Term scale(Term term, Int factor) { return linear({term}, {factor}, 0); }
  Term linear(llvm::ArrayRef<Term> parts, llvm::ArrayRef<Int> factors, Int constant);
  Term divide(Term dividend, Term divisor);
  Term remainder(Term dividend, Term divisor);
  Term shiftLeft(Term value, Term count) {
    return multiply(value, fold(Kind::PowerOfTwo, {count}));
  }
  Term shiftRight(Term value, Term count);
  Term bitwise(Kind kind, Term left, Term right);
  Term min(Term left, Term right) { return extreme(Kind::Min, left, right); }
  Term max(Term left, Term right) { return extreme(Kind::Max, left, right); }
  Term wrap(Term term, unsigned bits, bool isSigned);
  Term realMath(Shape operation, llvm::ArrayRef<Term> operands);

  // logic.cpp
  Term less(Term left, Term right) { return compare(Kind::AtMost, difference(left, right), -1); }
  Term atMost(Term left, Term right) { return compare(Kind::AtMost, difference(left, right), 0); }
  Term equal(Term left, Term right) { return compare(Kind::Equals, difference(left, right), 0); }
  Term compare(Kind kind, Term term, Int bound);
  Term isNonZero(Term term) { return compare(Kind::Differs, term, 0); }
  Term negate(Term condition);
  Term both(Term left, Term right) { return all({left, right}); }
  Term either(Term left, Term right) { return any({left, right}); }
  Term all(llvm::ArrayRef<Term> conditions);
  Term any(llvm::ArrayRef<Term> conditions);
  Term choice(Term condition, Term then, Term otherwise);
  /// What is left to ask of `condition` where `known` holds.
  Term given(Term condition, Term known);
  /// Whether the form of the two conditions shows it. False may mean "cannot tell".
  bool implies(Term known, Term condition) { return given(condition, known)->isTrue(); }

private:
  /// With its hash at hand, a probe of the table reads no other term.
  using Hashed = std::pair<Term, unsigned>;
  struct Identity : llvm::DenseMapInfo<Hashed> {
    static unsigned getHashValue(const Hashed &entry) { return entry.second; }
    /// The hashes of the table's own marks are larger than any term's.
    static bool isEqual(const Hashed &left, const Hashed &right) {
      return left.second == right.second &&
             (left.first == right.first || areAlike(*left.first, *right.first));
    }
    static bool areAlike(const TermNode &left, const TermNode &right);
  };

  Term intern(const TermNode &wanted);
  TermNode *keep(const TermNode &node);
  /// Each file has scalar types of its own, yet a member that two files read is one value.
  const Type *firstOfItsName(const Type *type);
  Term plain(Term term) {
    return term->isConstant() && term->shape != Shape::Plain ? number(term->value) : term;
  }
  Term difference(Term left, Term right) { return linear({left, right}, {1, -1}, 0); }
  /// The operation as it stands, or its value where the operands are constants.
  Term fold(Kind kind, llvm::ArrayRef<Term> operands, Shape shape = Shape::Plain, Int value = 0);
  Term rejoined(Term sum);
  Term extreme(Kind kind, Term left, Term right);
  std::pair<Term, Term> splitMultiples(Term term, Int divisor);
  Term compareAcrossChoice(Kind kind, Term term, Int bound);
  Term comparePointers(Kind kind, Term term);
  Term partsGiven(Term condition, Term known);

  llvm::BumpPtrAllocator arena;
  llvm::DenseSet<Hashed, Identity> table;
  llvm::DenseMap<Term, llvm::ArrayRef<Term>> variablesByTerm;
  llvm::DenseMap<Term, llvm::StringRef> formerNames;
  /// Recent answers of `given`, few enough to stay in the processor's cache.
  struct Rest {
    Term condition = nullptr, known = nullptr, rest = nullptr;
  };
  std::vector<Rest> rests{size_t{1} << 13};
  std::map<std::tuple<Role, unsigned, Int>, Term> coordinates;
  std::map<std::tuple<unsigned, Int, Int>, Term> tightenedSymbols;
  llvm::DenseMap<std::pair<llvm::StringRef, uint64_t>, const Type *> typesByName;
  llvm::DenseMap<const Type *, const Type *> firstTypes;
  std::array<Term, 256> smallNumbers{};
  int64_t work = 0;
  unsigned nextId = 0;
  Term falseTerm;
  Term trueTerm;
};

/// Replaces variables in many terms, and simplifies what results.
class Substitution {
public:
  explicit Substitution(Terms &terms) : terms(&terms) {}
  /// All replacements must be set before the first use.
  void set(Term variable, Term replacement) {
    results[variable] = replacement;
    traits |= variable->traits & ~unsigned{Nominal};
  }
  /// Gives every object a number for its address, aligned as an allocation is.
  void numberAddresses() {
    traits |= OnAddress;
    numbersAddresses = true;
  }
  Term operator()(Term term);

private:
  Terms *terms;
  unsigned traits = 0;
  bool numbersAddresses = false;
  llvm::DenseMap<Term, Term> results;
};

Term substitute(Terms &terms, Term term, Term variable, Term replacement);

} // namespace cudalint
