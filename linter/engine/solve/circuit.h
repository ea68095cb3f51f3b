#pragma once

#include "analysis/terms/term.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/SmallVector.h>

#include <vector>

namespace cudalint {

/// Terms wired to their operands, so that changing one variable recomputes only what depends on it.
class Circuit {
public:
  using Wire = unsigned;

  /// The variables of `term` start without a value.
  Wire add(Term term);
  /// Puts a variable that has not been added on the wire of another.
  void join(Term variable, Term other);
  void set(Wire variable, Int value);
  /// Recomputes everything. After it, nothing more may be added.
  void settle();
  /// Changes a variable and what follows from it.
  void change(Wire variable, Int value);
  /// The dependents of a variable that `goal` needs, operands first.
  std::vector<Wire> path(Wire variable, Wire goal);
  /// Changes a variable and only those wires. Changing it back the same way undoes that.
  void changeAlong(Wire variable, Int value, llvm::ArrayRef<Wire> path);
  /// Nothing where the term is undefined, as after a division by zero.
  std::optional<Int> valueOf(Wire wire) const { return gates[wire].value; }
  /// The wires that depend on a variable, operands first.
  llvm::ArrayRef<Wire> dependents(Wire variable);
  Term termOf(Wire wire) const { return gates[wire].term; }
  /// How many values have been computed.
  int64_t work() const { return computed; }

private:
  static constexpr unsigned noUse = UINT_MAX;

  /// A link in the list of a wire's users.
  struct Usage {
    Wire user = 0;
    unsigned previous = noUse;
  };

  struct Gate {
    Term term = nullptr;
    unsigned firstOperand = 0;
    unsigned lastUse = noUse;
    std::optional<Int> value;
  };

  llvm::ArrayRef<Wire> operandsOf(const Gate &gate) const;
  void compute(Gate &gate);

  std::vector<Gate> gates;
  std::vector<Wire> operands;
  std::vector<Usage> uses;
  llvm::DenseMap<Term, Wire> wires;
  llvm::DenseMap<Wire, std::vector<Wire>> followers;
  int64_t computed = 0;
};

} // namespace cudalint
